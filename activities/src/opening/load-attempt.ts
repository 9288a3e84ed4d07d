import type { Database } from "@awning/db";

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
