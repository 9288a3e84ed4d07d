import { type Deadline, deadlineAt } from "@awning/runtime";
import { Context } from "@temporalio/activity";

/** Stops a little before Temporal gives the try up, so that no call is still open when the next try or an undo starts. */
const MARGIN_MS = 200;

const starts = new WeakMap<Context, number>();

/** Temporal says when a try was scheduled. Its limit runs from its start, which is long after if no worker was up. */
export function noteTryStart(context: Context): void {
  starts.set(context, Date.now());
}

/** When the running activity's present try ends, or is cancelled. */
export function tryDeadline(): Deadline {
  const context = Context.current();
  const { info, cancellationSignal } = context;
  const endOfTry = (starts.get(context) ?? Date.now()) + info.startToCloseTimeoutMs;
  const endOfAll = info.scheduleToCloseTimeoutMs
    ? info.scheduledTimestampMs + info.scheduleToCloseTimeoutMs
    : Number.POSITIVE_INFINITY;
  return deadlineAt(Math.min(endOfTry, endOfAll) - MARGIN_MS, cancellationSignal);
}
