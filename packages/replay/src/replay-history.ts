import { readFile } from "node:fs/promises";
import type { WorkflowHandle } from "@temporalio/client";
import { historyFromJSON } from "@temporalio/common/proto-utils";
import { type ReplayWorkerOptions, Worker } from "@temporalio/worker";

/** The path of a saved history, or a workflow of a running deployment. */
export type HistorySource = string | WorkflowHandle;

/**
 * Runs workflow code against a history, and calls no activity. It rejects, with a DeterminismViolationError,
 * when the code would strand that workflow.
 */
export async function replayHistory(
  source: HistorySource,
  code: Pick<ReplayWorkerOptions, "workflowsPath" | "workflowBundle">,
): Promise<{ workflowType: string; events: number }> {
  const history =
    typeof source === "string"
      ? historyFromJSON(JSON.parse(await readFile(source, "utf8")))
      : await source.fetchHistory();
  const events = history.events ?? [];
  const start = events[0]?.workflowExecutionStartedEventAttributes;
  if (!start?.workflowType?.name) throw new Error("This history does not begin with a workflow's start.");
  await Worker.runReplayHistory(code, history, start.workflowId || undefined);
  return { workflowType: start.workflowType.name, events: events.length };
}
