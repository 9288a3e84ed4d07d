// Which Awning the command talks to. An address and its keys always come from the same source, so a local stack's
// keys reach no other host.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import type { StackAddresses } from "../stack-addresses.ts";
import { Failure } from "./failure.ts";
import { readIfThere } from "./files.ts";
import { dataDir, parseSettings } from "./input.ts";

export interface Target {
  api: string;
  pluginKey?: string;
  adminKey?: string;
  temporalUi?: string;
  /** Only for a local stack. */
  stack?: StackAddresses;
  /** Holds the owner tokens and the undecided payments. */
  folder: string;
  /** The local chain has Base's id, so its signatures hold on Base too: play and real money never share a key. */
  walletFile: string;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

/** Keys and signed payments travel only to these. */
export const SafeUrl = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL", abort: true })
  .transform((url) => new URL(url))
  .refine((url) => url.protocol === "https:" || isLoopback(url), "must be https, or http on this machine")
  .refine((url) => !url.username && !url.password, "must not hold a user or a password");

/** An error of `fetch` would quote a value that cannot be a header. */
export const keySetting = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, "must be printable ASCII without spaces")
  .optional();

const withoutSlash = (url: string) => url.replace(/\/+$/, "");

function runningStack(): StackAddresses | undefined {
  const text = readIfThere(join(dataDir, "stack.json"));
  if (!text) return undefined;
  const stack: StackAddresses & { pids: { launcher: number } } = JSON.parse(text);
  try {
    // A launcher that was killed leaves its file, and anything may listen on its ports by now.
    process.kill(stack.pids.launcher, 0);
    return stack;
  } catch {
    return undefined;
  }
}

export function findTarget(): Target {
  const { AWNING_API_URL: url } = parseSettings({ AWNING_API_URL: SafeUrl.optional() });
  const stack = runningStack();
  if (stack && (!url || url.origin === stack.gateway)) {
    const { gateway: api, pluginKey, adminKey, temporalUi } = stack;
    const folder = join(dataDir, "cli");
    return { api, pluginKey, adminKey, temporalUi, stack, folder, walletFile: join(folder, "wallet.json") };
  }
  if (!url) {
    const message = `Awning is not running on ${dataDir}. Run \`awning start\`, or set AWNING_API_URL.`;
    throw new Failure("failed", { error: "not_running", message });
  }

  const settings = parseSettings({
    AWNING_PLUGIN_KEY: keySetting,
    AWNING_ADMIN_KEY: keySetting,
    AWNING_TEMPORAL_UI_URL: z.url().transform(withoutSlash).optional(),
    AWNING_CLI_DIR: z.string().default(join(homedir(), ".config/awning")),
  });
  const home = resolve(settings.AWNING_CLI_DIR);
  return {
    api: withoutSlash(url.origin + url.pathname),
    pluginKey: settings.AWNING_PLUGIN_KEY,
    adminKey: settings.AWNING_ADMIN_KEY,
    temporalUi: settings.AWNING_TEMPORAL_UI_URL,
    folder: join(home, url.host.replace(/[^\w.-]/g, "_")),
    walletFile: join(home, "wallet.json"),
  };
}

/** A workflow's page in the Temporal UI, if it is known where that is. */
export function workflowUrl({ temporalUi }: Target, workflowId: string): string | undefined {
  const settings = parseSettings({ AWNING_TEMPORAL_NAMESPACE: z.string().default("default") });
  const path = ["namespaces", settings.AWNING_TEMPORAL_NAMESPACE, "workflows", workflowId];
  return temporalUi && `${temporalUi}/${path.map(encodeURIComponent).join("/")}`;
}
