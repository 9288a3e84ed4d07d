import { writeFile } from "node:fs/promises";
import type { WorkflowHandle } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/proto-utils";

/** Takes out what names a machine: process identities, the sticky queues named after them, and stack traces. */
function scrub(key: string, value: unknown): unknown {
  if (/identity$/i.test(key) || key === "stackTrace") return undefined;
  const queue = value as { kind?: string; normalName?: string } | null;
  return queue?.kind === "TASK_QUEUE_KIND_STICKY" ? { name: queue.normalName } : value;
}

/** Writes a workflow's history as Temporal's JSON, one event to a line, fit to be committed. */
export async function saveHistory(workflow: WorkflowHandle, file: string): Promise<void> {
  const { events }: { events: unknown[] } = JSON.parse(historyToJSON(await workflow.fetchHistory()), scrub);
  await writeFile(file, `{"events":[\n${events.map((event) => JSON.stringify(event)).join(",\n")}\n]}\n`);
}
