import type { Activities, Alert } from "@awning/activities";
import { condition, proxyActivities } from "@temporalio/workflow";

const { raiseAlert } = proxyActivities<Activities>({
  startToCloseTimeout: "10s",
  scheduleToCloseTimeout: "10m",
});

/** Waits for work that is retried until it holds, and tells the operator once if that takes too long. */
export async function alertIfSlow<Result>(
  work: Promise<Result>,
  { afterMs, ...alert }: Alert & { afterMs: number },
): Promise<Result> {
  let over = false;
  const markOver = () => {
    over = true;
  };
  work.then(markOver, markOver);
  const inTime = await condition(() => over, Math.max(afterMs, 1), { summary: `alert timer: ${alert.kind}` });
  // Not awaited: a broken webhook must not hold up the work. The log and the metric come with its first try.
  if (!inTime) raiseAlert(alert).catch(() => {});
  return work;
}
