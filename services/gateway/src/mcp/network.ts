import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";

/** One subscriber commonly holds a whole /56, and can use any address in it. */
const IPV6_PREFIX = 56;

/** The peer's address or, behind trusted proxies, the one that the outermost of them saw. */
export function callerAddress(
  request: IncomingMessage,
  isTrusted: (address: string, hop: number) => boolean,
): string {
  // Whatever is not an address would be a new network each time it changed, so it counts as the proxy's.
  return proxyAddr.all(request, isTrusted).findLast((address) => ipaddr.isValid(address)) ?? "0.0.0.0";
}

/** What limits are counted by: an IPv4 address, or an IPv6 prefix. */
export function networkOf(address: string): string {
  const parsed = ipaddr.process(address);
  if (parsed.kind() === "ipv4") return `${parsed}`;
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/${IPV6_PREFIX}`)}/${IPV6_PREFIX}`;
}
