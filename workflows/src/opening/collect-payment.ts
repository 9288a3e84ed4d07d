import type { Activities } from "@awning/activities";
import { continueAsNew, proxyActivities } from "@temporalio/workflow";
import { HEARTBEAT, records } from "../activities.ts";
import { QUEUES } from "../names.ts";
import { ROUND_LIMITS } from "../payments/round.ts";
import { untilDecided } from "../payments/until-decided.ts";
import { showStep } from "./saga.ts";

/** An ordinary activity, which an operator reads as a step. */
function asStep(summary: string) {
  return proxyActivities<Activities>({ ...HEARTBEAT, ...ROUND_LIMITS, summary, taskQueue: QUEUES.payments });
}

const round = {
  settlePayments: asStep("settle").settlePayments,
  confirmPayments: asStep("confirm").confirmPayments,
  commitPayments: asStep("go_live, if paid").commitPayments,
};

/** Settles, confirms and commits. The commit is the step `go_live`. Returns the status in which the payment ends. */
export async function collectPayment(paymentId: string) {
  showStep("settle");
  if (!(await untilDecided(round, paymentId))) await continueAsNew({ paymentId });
  return records.readEnding({ paymentId });
}
