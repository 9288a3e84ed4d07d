import { type Deadline, deadlineAt } from "@awning/runtime";
import { Context } from "@temporalio/activity";

/** Stops a little before Temporal gives the try up, so that no call is still open when the next try or an undo starts. */
const MARGIN_MS = 200;

/** When the running activity's present try ends, or is cancelled. */
export function tryDeadline(): Deadline {
  const { info, cancellationSignal } = Context.current();
  const endOfTry = info.currentAttemptScheduledTimestampMs + info.startToCloseTimeoutMs;
  const endOfAll = info.scheduleToCloseTimeoutMs
    ? info.scheduledTimestampMs + info.scheduleToCloseTimeoutMs
    : Number.POSITIVE_INFINITY;
  return deadlineAt(Math.min(endOfTry, endOfAll) - MARGIN_MS, cancellationSignal);
}
