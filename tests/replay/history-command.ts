// npm run history:save and npm run history:replay
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { replayHistory, saveHistory } from "@awning/replay";
import { Client, Connection } from "@temporalio/client";
import { bundleWorkflows, fixtureNames, fixturePath, quietTemporal } from "./fixtures.ts";

const { AWNING_TEMPORAL_ADDRESS, AWNING_TEMPORAL_NAMESPACE, AWNING_DATA_DIR, INIT_CWD = "." } = process.env;

function localTemporalAddress(): string {
  try {
    return JSON.parse(readFileSync(join(AWNING_DATA_DIR || ".data", "stack.json"), "utf8")).temporalAddress;
  } catch {
    throw new Error("No local stack is running. Run npm start, or set AWNING_TEMPORAL_ADDRESS.");
  }
}

async function liveWorkflow(workflowId: string) {
  const connection = await Connection.connect({ address: AWNING_TEMPORAL_ADDRESS || localTemporalAddress() });
  const client = new Client({ connection, namespace: AWNING_TEMPORAL_NAMESPACE || "default" });
  const workflow = client.workflow.getHandle(workflowId);
  // Unlike the fetch of a history, this says so when there is no such workflow.
  await workflow.describe();
  return workflow;
}

async function save(workflowId?: string, name = workflowId) {
  if (!workflowId) throw new Error("Usage: npm run history:save -- <workflowId> [name]");
  const file = fixturePath(name.replace(/\.json$/, "").replace(/[^\w.-]/g, "-"));
  await saveHistory(await liveWorkflow(workflowId), file);
  console.log(`Saved ${file}`);
}

async function replay(target?: string) {
  quietTemporal();
  const code = await bundleWorkflows();
  for (const name of target ? [target] : fixtureNames().map(fixturePath)) {
    const source = name.endsWith(".json") ? resolve(INIT_CWD, name) : await liveWorkflow(name);
    try {
      const { workflowType, events } = await replayHistory(source, code);
      console.log(`ok      ${name} (${workflowType}, ${events} events)`);
    } catch (error) {
      console.error(`FAILED  ${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
}

const [command, ...args] = process.argv.slice(2);
try {
  await { save, replay }[command](...args);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
process.exit();
