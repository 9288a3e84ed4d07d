import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPO_ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
/** For what can be built again. `npm ci` empties it. */
export const CACHE_DIR = join(REPO_ROOT, "node_modules/.cache/awning");

const INHERITED = ["PATH", "HOME", "TMPDIR", "TZ", "NODE_OPTIONS", "NODE_EXTRA_CA_CERTS"];

/** What every child inherits. The rest of a shell's variables may hold credentials for other things. */
export function systemEnv(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.includes(name)));
}
