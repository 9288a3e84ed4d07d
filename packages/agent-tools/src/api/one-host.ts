import { ToolError } from "../tool.ts";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

const isLoopback = ({ protocol, hostname }: URL) => protocol === "http:" && LOOPBACK_NAMES.includes(hostname);

function parsePlainUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url?.username || url?.password || url?.hash ? undefined : url;
}

/** The origin of the one host that the tools call. */
export function readApiUrl(setting: string): string {
  const url = parsePlainUrl(setting);
  if (url && (url.protocol === "https:" || isLoopback(url)) && url.href === `${url.origin}/`)
    return url.origin;
  throw new ToolError(
    "Ask whoever set up this plugin to make AWNING_API_URL an https origin, or an http one on loopback, " +
      "with no credentials, path, query or fragment.",
  );
}

/** The URL, if it is on the API's host. Loopback counts as one host: a local API has many names, and proxies. */
export function onApiHost(text: string, apiUrl: string): URL | undefined {
  const [url, api] = [parsePlainUrl(text), new URL(apiUrl)];
  return url && (url.origin === api.origin || (isLoopback(url) && isLoopback(api))) ? url : undefined;
}
