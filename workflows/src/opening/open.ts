import type { Activities, AttemptStart, StepFailure } from "@awning/activities";
import {
  ApplicationFailure,
  CancellationScope,
  CancelledFailure,
  continueAsNew,
  proxyLocalActivities,
  setCurrentDetails,
  upsertSearchAttributes,
  workflowInfo,
} from "@temporalio/workflow";
import { records } from "../activities.ts";
import { SEARCH } from "../names.ts";
import { visibly } from "../payments/round.ts";
import { untilDecided } from "../payments/until-decided.ts";
import { startOnce } from "../start-once.ts";
import { createSaga, showStep } from "./saga.ts";

// One try: the reconciler keeps watching for as long as the authorization lasts.
const { findLateTransfers } = proxyLocalActivities<Activities>({
  startToCloseTimeout: "6s",
  retry: { maximumAttempts: 1 },
});

/** Opens a business on Pro: the work first, the money second, and every step undone unless both hold. */
export async function open({ paymentId }: { paymentId: string }): Promise<void> {
  const { runId } = workflowInfo();
  const start = await CancellationScope.nonCancellable(() => records.beginAttempt({ paymentId, runId }));
  label(start);
  if (start.next === "nothing") return;

  const saga = createSaga(paymentId, start);
  let failure: StepFailure | undefined;
  if (start.next === "provision") failure = await saga.provision();
  if (start.next === "abandon") failure = { cause: "interrupted" };

  // Only the steps can be cancelled. From here on money may move, or resources must go.
  await CancellationScope.nonCancellable(async () => {
    if (!failure && (await collectPayment(paymentId))) return showStep("live");

    await saga.giveUp();
    if (failure) await records.abandonWork({ paymentId, ...failure });
    await Promise.all([saga.undo(), refundIfPaid(paymentId)]);
    await records.endAttempt({ paymentId });

    showStep(failure?.step ?? "settle");
    if (failure?.cause === "cancelled") throw new CancelledFailure("Cancelled and undone.");
    throw ApplicationFailure.create({
      type: "OpeningFailed",
      message: `Undone after ${failure?.step ?? "settle"} failed.`,
    });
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

/** Settles, confirms and commits. The commit is the step `go_live`. False when the shop did not go live. */
async function collectPayment(paymentId: string): Promise<boolean> {
  showStep("settle");
  await records.finishWork({ paymentId });
  if (!(await untilDecided(visibly, paymentId))) await continueAsNew<typeof open>({ paymentId });
  return records.isCommitted({ paymentId });
}

/** A payer can submit the authorization directly, whatever became of the work. */
async function refundIfPaid(paymentId: string): Promise<void> {
  await startOnce("refund", await findLateTransfers([paymentId]).catch(() => []));
}
