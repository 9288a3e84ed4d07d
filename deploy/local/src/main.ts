import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readSettings } from "@awning/runtime";
import { z } from "zod";
import { LAST_FIRST_PORT } from "./ports.ts";
import { REPO_ROOT } from "./processes/environment.ts";
import { startStack } from "./start-stack.ts";

const envFile = join(REPO_ROOT, ".env");
if (existsSync(envFile)) process.loadEnvFile(envFile);

const settings = readSettings({
  AWNING_DATA_DIR: z.string().default(".data"),
  AWNING_PORT: z.coerce.number().int().min(1024).max(LAST_FIRST_PORT).default(4020),
  AWNING_BLOCK_TIME: z.coerce.number().min(0).default(0),
  AWNING_SAMPLE: z.stringbool().default(true),
});

const stopAsked = new AbortController();
stopAsked.signal.addEventListener("abort", () => console.log("\nStopping…"));
// Kept for good: Ctrl-C arrives twice, from the terminal and from npm.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopAsked.abort());

try {
  console.log("Starting PostgreSQL, Temporal, the chain and the services…");
  const stopping = once(stopAsked.signal, "abort");
  const stack = await startStack({
    dataDir: settings.AWNING_DATA_DIR,
    port: settings.AWNING_PORT,
    blockTime: settings.AWNING_BLOCK_TIME,
    sample: settings.AWNING_SAMPLE,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("AWNING_"))),
    signal: stopAsked.signal,
  });
  console.log(`
Awning is running, with play money. Ctrl-C stops it.
   Open a shop      ${stack.site}
   API              ${stack.gateway}
   Temporal UI      ${stack.temporalUi}
   Keys and ports   ${join(stack.dataDir, "stack.json")}
   Logs             ${join(stack.dataDir, "logs")}`);
  await stopping;
  await stack.stop();
} catch (error) {
  if (error !== stopAsked.signal.reason) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
