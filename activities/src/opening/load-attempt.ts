import type { Database } from "@awning/db";
import { ApplicationFailure } from "@temporalio/activity";
import type { FinalFailureType } from "../guard.ts";

/** An attempt goes by the id of its payment. */
export interface Attempt {
  paymentId: string;
}

/** The name of an attempt's resources at the providers. A lost reply cannot hide what goes by this name. */
export function labelOf({ paymentId }: Attempt): string {
  return `awning-${paymentId}`;
}

export function loadAttempt(db: Database, { paymentId }: Attempt) {
  return db.opening.findUniqueOrThrow({
    where: { paymentId },
    include: { plan: true, business: true, payment: { select: { payer: true, status: true } } },
  });
}

/** For a step. One that comes after its payment has moved on, as in a workflow that was reset, must buy nothing. */
export async function loadWorkingAttempt(db: Database, attempt: Attempt) {
  const loaded = await loadAttempt(db, attempt);
  const { status } = loaded.payment;
  if (status === "working") return loaded;
  const type: FinalFailureType = "AttemptOver";
  throw ApplicationFailure.create({ type, message: `The payment is ${status}, so its steps are over.` });
}
