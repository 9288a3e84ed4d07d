import { expect, test } from "@jest/globals";
import { callerAddress, networkOf } from "./network.ts";
import { mcpSettings } from "./settings.ts";

function networkSeen({ peer, forwarded, proxies }) {
  const request = { socket: { remoteAddress: peer }, headers: { "x-forwarded-for": forwarded } };
  return networkOf(callerAddress(request, mcpSettings.AWNING_TRUSTED_PROXIES.parse(proxies)));
}

test.each([
  ["no proxy is trusted", { peer: "192.0.2.1", forwarded: "192.0.2.9" }, "192.0.2.1"],
  [
    "the peer is not a proxy",
    { peer: "192.0.2.1", forwarded: "192.0.2.9", proxies: "10.0.0.0/8" },
    "192.0.2.1",
  ],
  [
    "two proxies pass it on",
    {
      peer: "::ffff:10.0.0.1",
      forwarded: "192.0.2.8, 192.0.2.9, 127.0.0.1",
      proxies: "10.0.0.0/8, loopback",
    },
    "192.0.2.9",
  ],
  ["a proxy names no address", { peer: "10.0.0.1", forwarded: "unknown", proxies: "10.0.0.0/8" }, "10.0.0.1"],
  ["IPv4 arrives on an IPv6 socket", { peer: "::ffff:192.0.2.1" }, "192.0.2.1"],
  ["the peer is on IPv6", { peer: "2001:DB8:0:1ff::7" }, "2001:db8:0:100::/56"],
  ["the peer's address has a zone", { peer: "fe80::1%eth0" }, "fe80::/56"],
])("the network when %s", (_, connection, network) => {
  expect(networkSeen(connection)).toBe(network);
});

test("a list of networks with a mistake is refused", () => {
  expect(mcpSettings.AWNING_TRUSTED_PROXIES.safeParse("10.0.0.0/33").success).toBe(false);
});
