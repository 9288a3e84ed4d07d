import { CancellationScope, sleep } from "@temporalio/workflow";
import { startOnce } from "../start-once.ts";
import { quickly } from "./round.ts";

/** Outlasts a few blocks or a restart of the facilitator, so that neither costs a workflow for each payment. */
const PATIENCE_MS = 8_000;
/** More than a few that stay undecided have one cause, and a workflow for each would slow the recovery from it. */
const A_FEW = 5;
const OUTAGE_PATIENCE_MS = 60_000;

/**
 * Settles a group of payments. Each buyer is answered in the round that decides that payment, so nobody waits
 * for the slowest; what stays undecided moves to a workflow of its own.
 */
export function settle({ paymentIds }: { paymentIds: string[] }): Promise<void> {
  // Money may be on its way, so there is nothing that a cancellation could stop.
  return CancellationScope.nonCancellable(async () => {
    const startedAt = Date.now();
    let open = paymentIds;
    for (;;) {
      // A round that fails leaves them all open. If that goes on, their own workflows show why.
      const { undecided, refundsDue } = await quickly
        .settleGroup(open)
        .catch(() => ({ undecided: open, refundsDue: [] }));
      await startOnce("refund", refundsDue);
      const waitedMs = Date.now() - startedAt;
      const patienceMs = undecided.length > A_FEW ? OUTAGE_PATIENCE_MS : PATIENCE_MS;
      if (undecided.length === 0 || waitedMs >= patienceMs) return startOnce("decide", undecided);
      if (undecided.length === open.length) await sleep(Math.max(250, Math.round(waitedMs / 20)));
      open = undecided;
    }
  });
}
