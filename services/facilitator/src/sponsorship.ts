import type { Database, Transaction } from "@awning/db";
import type { Settings } from "./settings.ts";
import type { Transfer } from "./transfer.ts";

export type Sponsorship = ReturnType<typeof createSponsorship>;

/** Caps the gas that the relayer gives away, by counting the transfers that it sends each day for a payer and a payee. */
export function createSponsorship({ db, settings }: { db: Database; settings: Settings }) {
  const partiesTo = ({ authorization: { from, to } }: Transfer) => [`payer:${from}`, `payee:${to}`];
  const capOf = (party: string) =>
    party.startsWith("payer")
      ? settings.AWNING_SPONSORED_PER_PAYER_DAY
      : settings.AWNING_SPONSORED_PER_PAYEE_DAY;

  return {
    /** Those of a group that would pass a cap, taken in order. It reserves nothing. */
    async findOverCap(transfers: Transfer[]): Promise<Set<Transfer>> {
      const rows = await db.$queryRaw<Array<{ party: string; sent: number }>>`
        SELECT party, sent FROM sponsorships
        WHERE party = ANY(${transfers.flatMap(partiesTo)}::text[]) AND day = current_date`;
      const counts = new Map(rows.map(({ party, sent }) => [party, sent]));
      const overCap = new Set<Transfer>();
      for (const transfer of transfers) {
        const parties = partiesTo(transfer);
        if (parties.some((party) => (counts.get(party) ?? 0) >= capOf(party))) overCap.add(transfer);
        else for (const party of parties) counts.set(party, (counts.get(party) ?? 0) + 1);
      }
      return overCap;
    },

    /** Counts transfers, in the transaction that stores them. False when another group took the room first. */
    async spend(tx: Transaction, transfers: Transfer[]): Promise<boolean> {
      const totals = await tx.$queryRaw<Array<{ party: string; sent: number }>>`
        INSERT INTO sponsorships AS kept (party, day, sent)
        SELECT party, current_date, count(*) FROM unnest(${transfers.flatMap(partiesTo)}::text[]) AS party
        GROUP BY party ORDER BY party
        ON CONFLICT (party) DO UPDATE
          SET day = excluded.day, sent = excluded.sent + CASE WHEN kept.day = excluded.day THEN kept.sent ELSE 0 END
        RETURNING party, sent`;
      return totals.every(({ party, sent }) => sent <= capOf(party));
    },
  };
}
