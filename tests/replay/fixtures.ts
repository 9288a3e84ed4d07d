import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleWorkflowCode, DefaultLogger, makeTelemetryFilterString, Runtime } from "@temporalio/worker";

const HISTORIES = fileURLToPath(new URL("histories", import.meta.url));
const workflowsPath = createRequire(import.meta.url).resolve("@awning/workflows");

export const fixturePath = (name: string) => join(HISTORIES, `${name}.json`);

export const fixtureNames = () =>
  readdirSync(HISTORIES).flatMap((file) => /^([^.].*)\.json$/.exec(file)?.[1] ?? []);

const logger = new DefaultLogger("ERROR");

/** Call it once, before any worker or replay: a replayed failure would otherwise be logged as a new one. */
export function quietTemporal() {
  const filter = makeTelemetryFilterString({ core: "ERROR", other: "ERROR" });
  Runtime.install({ logger, telemetryOptions: { logging: { filter } } });
}

export async function bundleWorkflows() {
  return { workflowBundle: await bundleWorkflowCode({ workflowsPath, logger }) };
}
