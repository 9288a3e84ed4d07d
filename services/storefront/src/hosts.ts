export type Tenant = { slug: string } | { domain: string };

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/;
const HOST = /^([a-z0-9.-]{1,254}|\[[0-9a-f:]{2,39}\])(?::\d{1,5})?$/;

/** Whose pages a `Host` header asks for: the site's, one tenant's, or nobody's. */
export function resolveHost(header: string | undefined, siteHost: string): "site" | Tenant | undefined {
  const host = HOST.exec(header?.toLowerCase() ?? "")?.[1]?.replace(/\.$/, "");
  if (!host) return undefined;
  const domain = host.replace(/^www\./, "");
  if (host === siteHost || domain === siteHost || LOOPBACK.test(host)) return "site";
  return host.endsWith(`.${siteHost}`) ? { slug: host.slice(0, -siteHost.length - 1) } : { domain };
}

/** The shop that a person means by what they type: its URL, its host, or only its slug. */
export function resolveAddress(typed: string, siteHost: string): Tenant | undefined {
  const host = URL.parse(`http://${typed.trim().replace(/^https?:\/\//i, "")}`)?.hostname;
  const tenant = resolveHost(host && !host.includes(".") ? `${host}.${siteHost}` : host, siteHost);
  return tenant === "site" ? undefined : tenant;
}
