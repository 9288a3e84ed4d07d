import type { Activities } from "@awning/activities";
import { rootCause, TemporalFailure } from "@temporalio/common";
import { proxyLocalActivities } from "@temporalio/workflow";
import { startOnce } from "../start-once.ts";

export type SettlementActivities = Pick<Activities, "settlePayments" | "confirmPayments" | "commitPayments">;

// Few tries: the next round is the real retry, and it starts from what the ledger and the chain say then.
export const ROUND_LIMITS = {
  startToCloseTimeout: "20s",
  retry: { initialInterval: "100ms", maximumAttempts: 2 },
} as const;

/** In the workflow's own worker, which saves a trip to the server for each. */
export const quickly = proxyLocalActivities<Activities>(ROUND_LIMITS);

export interface RoundResult {
  undecided: string[];
  /** Where the undecided stand, and the last thing that went wrong. */
  step: "settle" | "confirm" | "commit";
  problem: string | undefined;
}

/** Settles, confirms and commits as far as each payment can go now. Any number of rounds may run, also at once. */
export async function settleRound(
  activities: SettlementActivities,
  paymentIds: string[],
): Promise<RoundResult> {
  let step: RoundResult["step"] = "settle";
  try {
    const replies = await activities.settlePayments(paymentIds);
    step = "confirm";
    await activities.confirmPayments(replies);
    step = "commit";
    const { undecided, refundsDue } = await activities.commitPayments(paymentIds);
    await startOnce("refund", refundsDue);

    const waiting = replies.find(({ id }) => id === undecided[0]);
    return { undecided, step: waiting?.tx ? "confirm" : "settle", problem: waiting?.problem };
  } catch (error) {
    if (!(error instanceof TemporalFailure)) throw error;
    return { undecided: paymentIds, step, problem: rootCause(error) };
  }
}
