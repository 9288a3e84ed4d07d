import type { Chain } from "@awning/chain";
import { type Database, Prisma } from "@awning/db";
import { parseGwei, parseUnits } from "viem";
import type { Step } from "../atomically.ts";
import { gasFor } from "../parcel.ts";
import { REASONS, type Reason } from "../reasons.ts";
import type { Fees } from "../relayer/fees.ts";
import type { Transfer } from "../schemes/transfer.ts";
import type { Settings } from "../settings.ts";
import type { Caller } from "./callers.ts";

/** An amount to add to a party's count for the day, which may not then pass `cap`. */
export interface Charge {
  party: string;
  amount: bigint;
  cap?: bigint | undefined;
}

type Parties = Record<"caller" | "payer" | "payTo", string>;

// By caller, so that one seller cannot use up what another's payee is allowed.
const payeeOf = ({ caller, payTo }: Parties) => `payee:${caller}:${payTo}`;
export const wastedOn = ({ caller, payTo }: Parties) => `wasted:${caller}:${payTo}`;

/** The day that caps are counted by, in UTC. */
export const today = () => new Date().toISOString().slice(0, 10);

export function feeCeilingOf({ maxFeeGwei }: Caller): bigint | undefined {
  return maxFeeGwei === null ? undefined : parseGwei(maxFeeGwei.toFixed(9));
}

/** Adds to the parties' counts for a day. A charge for a day that is over changes nothing. */
export function charging(charges: Charge[], day: string): Step {
  const totals = Map.groupBy(charges, ({ party }) => party)
    .entries()
    .map(([party, all]) => ({
      party,
      amount: `${all.reduce((total, { amount }) => total + amount, 0n)}`,
      cap: all[0]?.cap?.toString(),
    }))
    .toArray();
  return Prisma.sql`
    INSERT INTO sponsorships AS kept (party, day, sent, cap)
    SELECT party, ${day}::date, amount, cap
    FROM json_to_recordset(${JSON.stringify(totals)}::json) AS charge(party text, amount numeric, cap numeric)
    ORDER BY party
    ON CONFLICT (party) DO UPDATE SET day = excluded.day, cap = excluded.cap,
      sent = excluded.sent + CASE WHEN kept.day = excluded.day THEN kept.sent ELSE 0 END
      WHERE kept.day <= excluded.day
    RETURNING sent <= cap AS ok`;
}

/** For a transfer that was mined and paid nothing. Left on the payee's count, it would let anyone close a shop. */
export function writeOff(entry: Parties): Charge[] {
  return [
    { party: payeeOf(entry), amount: -1n },
    { party: wastedOn(entry), amount: 1n },
  ];
}

/** A network's caps for a day: transfers for each payer and payee, and fees, in its own coin, for each caller and in all. */
export function createBudgets(
  { db, settings }: { db: Database; settings: Settings },
  { network, decimals, coinsPerDay }: { network: string; decimals: number; coinsPerDay: number },
) {
  const atomic = (coins: number) => parseUnits(coins.toFixed(decimals), decimals);
  const gas = network === settings.AWNING_NETWORK ? "gas" : `gas@${network}`;
  const budgetOfAll = atomic(coinsPerDay);

  const transferCharges = (entry: Parties): Charge[] => [
    { party: `payer:${entry.payer}`, amount: 1n, cap: BigInt(settings.AWNING_SPONSORED_PER_PAYER_DAY) },
    { party: payeeOf(entry), amount: 1n, cap: BigInt(settings.AWNING_SPONSORED_PER_PAYEE_DAY) },
  ];

  const gasCharges = (
    { name, gasEthPerDay }: Pick<Caller, "name" | "gasEthPerDay">,
    amount: bigint,
  ): Charge[] => [
    { party: gas, amount, cap: budgetOfAll },
    { party: `${gas}:${name}`, amount, cap: gasEthPerDay === null ? undefined : atomic(gasEthPerDay) },
  ];

  async function readCounts(parties: string[]) {
    const [{ counts }] = await db.$queryRaw<[{ counts: string | null }]>`
      SELECT json_agg(ARRAY[party, sent::text])::text AS counts FROM sponsorships
      WHERE party = ANY(${[...new Set(parties)]}::text[]) AND day = ${today()}::date`;
    const rows: Array<[string, string]> = JSON.parse(counts ?? "[]");
    const known = new Map(rows.map(([party, sent]) => [party, BigInt(sent)]));
    const sent = (party: string) => known.get(party) ?? 0n;
    return {
      sent,
      passesCap: ({ party, amount, cap }: Charge) => cap !== undefined && sent(party) + amount > cap,
      /** Only in this reading. */
      add: ({ party, amount }: Charge) => known.set(party, sent(party) + amount),
    };
  }

  return { transferCharges, gasCharges, readCounts };
}

export type Sponsorship = ReturnType<typeof createSponsorship>;

/** Caps what the relayers on an EVM chain give away. */
export function createSponsorship(parts: { db: Database; chain: Chain; settings: Settings }) {
  const { chain, settings } = parts;
  const { transferCharges, gasCharges, readCounts } = createBudgets(parts, {
    network: chain.rail.network,
    decimals: 18,
    coinsPerDay: settings.AWNING_GAS_ETH_PER_DAY,
  });

  return {
    transferCharges,
    gasCharges,

    /** Why the relayers will not pay for some of a group, taken in order. It reserves nothing. */
    async findRefusals(transfers: Transfer[], fees: Fees): Promise<Map<Transfer, Reason>> {
      const wanted = transfers.map((transfer) => ({
        transfer,
        counted: transferCharges(transfer.entry),
        gas: gasCharges(transfer.caller, gasFor(transfer, fees) * fees.maxFeePerGas),
      }));
      const { sent, passesCap, add } = await readCounts(
        wanted.flatMap(({ transfer, counted, gas }) => [
          wastedOn(transfer.entry),
          ...[...counted, ...gas].map(({ party }) => party),
        ]),
      );

      // Only a contract can pass a simulation and then fail in its block at no cost to itself. So when too much is
      // wasted on a payee, contracts are refused, and the payee's other buyers are not.
      const suspects = transfers.filter(
        ({ entry }) => sent(wastedOn(entry)) >= settings.AWNING_WASTED_PER_PAYEE_DAY,
      );
      const codes = await Promise.all(suspects.map(({ payer }) => chain.client.getCode({ address: payer })));
      const contracts = new Set(suspects.filter((_, index) => codes[index]));

      const refusals = new Map<Transfer, Reason>();
      for (const { transfer, counted, gas } of wanted) {
        if (fees.market > (feeCeilingOf(transfer.caller) ?? fees.market))
          refusals.set(transfer, REASONS.overFeeCeiling);
        else if (contracts.has(transfer) || counted.some(passesCap)) refusals.set(transfer, REASONS.overCap);
        else if (gas.some(passesCap)) refusals.set(transfer, REASONS.overBudget);
        else for (const charge of [...counted, ...gas]) add(charge);
      }
      return refusals;
    },
  };
}
