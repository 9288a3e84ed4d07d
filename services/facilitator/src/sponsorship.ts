import type { Chain } from "@awning/chain";
import type { Database, Transaction } from "@awning/db";
import type { Settings } from "./settings.ts";
import type { Transfer } from "./transfer.ts";

type Tally = { party: string; sent: number };

export type Sponsorship = ReturnType<typeof createSponsorship>;

const payerOf = ({ authorization }: Transfer) => `payer:${authorization.from}`;
const payeeOf = ({ authorization }: Transfer) => `payee:${authorization.to}`;
const wastedOn = ({ authorization }: Transfer) => `wasted:${authorization.to}`;
const partiesTo = (transfer: Transfer) => [payerOf(transfer), payeeOf(transfer)];

function count(tx: Transaction, parties: string[], step: 1 | -1): Promise<Tally[]> {
  return tx.$queryRaw`
    INSERT INTO sponsorships AS kept (party, day, sent)
    SELECT party, current_date, count(*) * ${step}::int FROM unnest(${parties}::text[]) AS party
    GROUP BY party ORDER BY party
    ON CONFLICT (party) DO UPDATE
      SET day = excluded.day, sent = excluded.sent + CASE WHEN kept.day = excluded.day THEN kept.sent ELSE 0 END
    RETURNING party, sent`;
}

/** Caps the gas that the relayer gives away, by counting the transfers that it sends each day for a payer and a payee. */
export function createSponsorship({
  db,
  chain,
  settings,
}: {
  db: Database;
  chain: Chain;
  settings: Settings;
}) {
  const capOf = (party: string) =>
    party.startsWith("payer")
      ? settings.AWNING_SPONSORED_PER_PAYER_DAY
      : settings.AWNING_SPONSORED_PER_PAYEE_DAY;

  return {
    /** Those of a group that would pass a cap, taken in order. It reserves nothing. */
    async findOverCap(transfers: Transfer[]): Promise<Set<Transfer>> {
      const parties = new Set(transfers.flatMap((transfer) => [...partiesTo(transfer), wastedOn(transfer)]));
      const tallies = await db.$queryRaw<Tally[]>`
        SELECT party, sent FROM sponsorships WHERE party = ANY(${[...parties]}::text[]) AND day = current_date`;
      const counts = new Map(tallies.map(({ party, sent }) => [party, sent]));
      const sent = (party: string) => counts.get(party) ?? 0;

      // Only a contract can pass a simulation and then fail in its block at no cost to itself. So when too much is
      // wasted on a payee, contracts are refused, and the payee's other buyers are not.
      const suspects = transfers.filter(
        (transfer) => sent(wastedOn(transfer)) >= settings.AWNING_WASTED_PER_PAYEE_DAY,
      );
      const codes = await Promise.all(
        suspects.map(({ authorization }) => chain.client.getCode({ address: authorization.from })),
      );
      const overCap = new Set(suspects.filter((_, index) => codes[index]));

      for (const transfer of transfers.filter((candidate) => !overCap.has(candidate))) {
        if (partiesTo(transfer).some((party) => sent(party) >= capOf(party))) overCap.add(transfer);
        else for (const party of partiesTo(transfer)) counts.set(party, sent(party) + 1);
      }
      return overCap;
    },

    /** Counts transfers, in the transaction that stores them. False when another group took the room first. */
    async spend(tx: Transaction, transfers: Transfer[]): Promise<boolean> {
      const tallies = await count(tx, transfers.flatMap(partiesTo), 1);
      return tallies.every(({ party, sent }) => sent <= capOf(party));
    },

    /** For transfers that were mined and paid nothing. Left on the payee's count, they would let anyone close a shop. */
    async writeOff(transfers: Transfer[]): Promise<void> {
      if (transfers.length === 0) return;
      await db.$transaction(async (tx) => {
        await count(tx, transfers.map(payeeOf), -1);
        await count(tx, transfers.map(wastedOn), 1);
      });
    },
  };
}
