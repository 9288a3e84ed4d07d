import type { Activities, AttemptStart, StepFailure } from "@awning/activities";
import {
  ApplicationFailure,
  CancellationScope,
  CancelledFailure,
  proxyLocalActivities,
  setCurrentDetails,
  upsertSearchAttributes,
  workflowInfo,
} from "@temporalio/workflow";
import { records } from "../activities.ts";
import { SEARCH } from "../names.ts";
import { startOnce } from "../start-once.ts";
import { collectPayment } from "./collect-payment.ts";
import { createSaga, showStep } from "./saga.ts";

// One try: the reconciler keeps watching for as long as the authorization lasts.
const { findLateTransfers } = proxyLocalActivities<Activities>({
  startToCloseTimeout: "6s",
  retry: { maximumAttempts: 1 },
});

/** Opens a business on Pro: the work first, the money second, and every step undone unless both hold. */
export async function open({ paymentId }: { paymentId: string }): Promise<string> {
  const { runId } = workflowInfo();
  const start = await CancellationScope.nonCancellable(() => records.beginAttempt({ paymentId, runId }));
  label(start);
  if (start.next === "nothing") return "This attempt had ended already.";

  const saga = createSaga(paymentId, start);
  let failure: StepFailure | undefined;
  if (start.next === "provision") failure = await saga.provision();
  if (start.next === "abandon") failure = { cause: "interrupted", step: saga.stoppedAt() };

  // Only the steps can be cancelled. From here on money may move, or resources must go.
  return CancellationScope.nonCancellable(async () => {
    // The ledger decides what follows, not this run, which may have been reset or have taken over from another.
    const status = await (failure
      ? records.abandonWork({ paymentId, ...failure })
      : records.finishWork(saga.progress()));
    const ending = status === "failed" || status === "refunded" ? status : await collectPayment(paymentId);
    if (ending === "committed") {
      showStep("live");
      return `${start.slug} is live at ${start.domain}.`;
    }

    await saga.giveUp();
    await Promise.all([saga.undo(), refundIfPaid(paymentId)]);
    await records.endAttempt({ paymentId });

    const step = failure?.step ?? saga.stoppedAt() ?? (ending === "refunded" ? "go_live" : "settle");
    showStep(step);
    if (failure?.cause === "cancelled") throw new CancelledFailure("Cancelled and undone.");
    const what = failure?.cause === "interrupted" ? "an interruption" : `${step} failed`;
    const message = `Undone after ${what}${failure?.code ? ` (${failure.code})` : ""}.`;
    throw ApplicationFailure.create({ type: "OpeningFailed", message });
  });
}

function label({ slug, planId, payer, domain }: AttemptStart): void {
  upsertSearchAttributes([
    { key: SEARCH.business, value: slug },
    { key: SEARCH.plan, value: planId },
    { key: SEARCH.payer, value: payer },
  ]);
  setCurrentDetails(`Opens ${slug} with ${domain}, paid by ${payer}.`);
}

/** A payer can submit the authorization directly, whatever became of the work. */
async function refundIfPaid(paymentId: string): Promise<void> {
  await startOnce("refund", await findLateTransfers([paymentId]).catch(() => []));
}
