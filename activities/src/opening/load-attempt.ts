import type { Step } from "@awning/contracts";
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

/** What a step is given: its attempt, and the record of the steps before it. */
export interface StepInput extends Attempt {
  steps: Step[];
}

/**
 * Stores how far an attempt has come, and loads it. A step that comes after its payment has moved on, as in a
 * workflow that was reset, fails here and buys nothing.
 */
export async function beginStep(db: Database, { paymentId, steps }: StepInput) {
  const working = { paymentId, payment: { status: "working" } } as const;
  const { count } = await db.opening.updateMany({ where: working, data: { steps } });
  if (count > 0) return loadAttempt(db, { paymentId });
  const type: FinalFailureType = "AttemptOver";
  throw ApplicationFailure.create({ type, message: "This attempt's steps are over." });
}
