import type { Database, PaymentStatus } from "@awning/db";

/** A little under the reconciler's period, so that what is still open is due again at its next run. */
const NEXT_REVIEW_MS = 45_000;

/** Payments whose lease has run out, oldest first. Taking them renews it. */
export function takeOverdue(
  db: Database,
  limit: number,
): Promise<Array<{ id: string; product: string; status: PaymentStatus }>> {
  return db.$queryRaw`
    UPDATE payments SET review_at = now() + ${NEXT_REVIEW_MS} * interval '1 millisecond'
    WHERE id IN (SELECT id FROM payments WHERE review_at <= now()
                 ORDER BY review_at LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED)
    RETURNING id, product, status::text`;
}
