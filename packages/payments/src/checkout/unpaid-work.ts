// Work that Awning pays a provider for comes before the money, and a payer can make the money fail. So it is capped.

import type { ErrorCode } from "@awning/contracts";
import { HOUR_MS } from "@awning/contracts";
import type { Database } from "@awning/db";
import { requireQuotas, returnQuotas } from "@awning/runtime";
import type { Pledge, Way } from "../way.ts";

const DOLLAR = 1_000_000;
/** A payer's standing is read from this many of its latest payments. */
const RECENT_PAYMENTS = 1_000;

/** The provider bills for the work, but its answer is unfit to sell or came too late. A caller can bring both about. */
export const WASTED: ErrorCode[] = ["too_little_evidence", "work_timed_out"];

export interface UnpaidWorkSettings {
  AWNING_UNPAID_WORK_USD_PER_HOUR: number;
  AWNING_UNPAID_WORK_USD_PER_PAYER_HOUR: number;
}

/** Whether in 30 days the payer has paid as much as it has wasted, and could still waste by the payments under way. */
async function coversItsLosses(db: Database, way: Way, { payer, payTo }: Pledge): Promise<boolean> {
  const canBeWithdrawn = !way.books;
  const [{ covers }] = await db.$queryRaw<[{ covers: boolean }]>`
    SELECT coalesce(sum(CASE WHEN status = 'committed' THEN amount ELSE -amount END), 0) >= 0 AS covers FROM (
      SELECT status, amount FROM payments
      WHERE payer = ${payer} AND network <> 'pow' AND pay_to = ${payTo} AND created_at > now() - interval '30 days'
        AND CASE WHEN status = 'committed' THEN true
                 WHEN failure ->> 'error' = any(${WASTED}::text[]) THEN true
                 WHEN status = 'failed' AND settle_attempts = 0 THEN false
                 ELSE ${canBeWithdrawn} END
      ORDER BY created_at DESC LIMIT ${RECENT_PAYMENTS}) AS recent`;
  return covers;
}

/**
 * Counts a claim's price as lost, or refuses it. Returns the function that takes that back, so after a crash it stays
 * counted. Those who have paid enough are not counted, and so strangers who fill the cap do not shut them out.
 */
export async function countAsUnpaid(
  { db, settings }: { db: Database; settings: UnpaidWorkSettings },
  { way, pledge }: { way: Way; pledge: Pledge },
): Promise<(() => Promise<void>) | undefined> {
  if (await coversItsLosses(db, way, pledge)) return undefined;
  const quotas = [
    { bucket: `unpaid work:${pledge.payer}`, limit: settings.AWNING_UNPAID_WORK_USD_PER_PAYER_HOUR * DOLLAR },
    { bucket: "unpaid work", limit: settings.AWNING_UNPAID_WORK_USD_PER_HOUR * DOLLAR },
    // A call that costs more than a cap can still run, alone.
  ].map((quota) => ({ ...quota, windowMs: HOUR_MS, cost: Math.min(Number(pledge.amount), quota.limit) }));
  const message =
    "Too many calls are under way, or went unpaid in the last hour. Nothing was charged; try again later, or pay with credits.";
  await requireQuotas(db, quotas, message);
  return () => returnQuotas(db, quotas);
}
