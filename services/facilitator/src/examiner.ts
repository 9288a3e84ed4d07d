import { type Chain, nowInSeconds } from "@awning/chain";
import { gasToRun, type Parcel, packAlone, packTogether, wouldSucceed } from "./parcel.ts";
import type { HoldRequest, Holds } from "./policy/holds.ts";
import type { Identifiers } from "./policy/identifiers.ts";
import type { Sponsorship } from "./policy/sponsorship.ts";
import type { Reason } from "./reasons.ts";
import type { Relayers } from "./relayer/relayers.ts";
import { type Funds, readFunds } from "./schemes/read-funds.ts";
import { SCHEMES } from "./schemes/schemes.ts";
import type { Route, Transfer } from "./schemes/transfer.ts";

/** What an authorization must have left to be worth a transaction. */
const MINING_SECONDS = 6n;

const reasonsOf = ({ entry }: Transfer) => SCHEMES[entry.scheme].reasons;

export interface Examination {
  /** The transfers that work together. */
  shared: Parcel;
  /** For any other transfer of the group: why it does not work, or the parcel in which it works alone. It may throw a conflict. */
  lookCloser(transfer: Transfer): Promise<Reason | Parcel>;
}

export type Examiner = ReturnType<typeof createExaminer>;

/** Decides which transfers are worth a transaction, and holds their payers' balances for them. */
export function createExaminer(parts: {
  chain: Chain;
  relayers: Relayers;
  sponsorship: Sponsorship;
  holds: Holds;
  identifiers: Identifiers;
}) {
  const { chain, relayers, sponsorship, holds, identifiers } = parts;

  /** The first fault that the chain's state shows in a transfer. */
  async function diagnose(transfer: Transfer): Promise<Reason | undefined> {
    const { entry } = transfer;
    const [fault, [funds]] = await Promise.all([
      transfer.diagnose(chain),
      readFunds(chain, [{ ...entry, payments: [entry], closely: true }]),
    ]);
    const { balance, spent } = funds as Funds;
    if (fault) return fault;
    if (spent[0]) return reasonsOf(transfer).nonceUsed;
    return balance < BigInt(entry.amount) ? reasonsOf(transfer).insufficientBalance : undefined;
  }

  /** For a transfer that works: holds its payer's balance, and takes its payment-identifier. */
  async function admit(request: HoldRequest & { transfer: Transfer }): Promise<Reason | undefined> {
    const refusal = await holds.hold(request);
    if (!refusal) await identifiers.bind(request.transfer);
    return refusal;
  }

  /**
   * Has the token itself judge a group of distinct transfers, in one call. That checks signature, nonce and balance,
   * and also what no local check would see, such as a paused token or a blocked address. Only a transfer that
   * fails is looked at more closely, and the others do not wait for that.
   */
  async function examine(transfers: Transfer[], route: Route): Promise<Examination> {
    const sending = route === "settle";
    // A seller does the work on this word, so there is none while the relayers could not settle.
    const fees = await relayers.requireGas();
    const refusals: Map<Transfer, Reason | Error> = await sponsorship.findRefusals(transfers, fees);
    const latestExpiry = nowInSeconds() + MINING_SECONDS;
    for (const transfer of transfers)
      if (transfer.validBefore < latestExpiry) refusals.set(transfer, reasonsOf(transfer).expiring);

    const startedAt = performance.now();
    const tried = packTogether(
      transfers.filter((transfer) => transfer.shares && !refusals.has(transfer)),
      fees,
    );
    const successes = await wouldSucceed(chain, tried);
    const working = tried.transfers.filter((_, index) => successes[index]);

    // The simulation proves no balance of a payer whom another of its transfers pays.
    const payees = new Set(working.map(({ entry }) => entry.payTo));
    await Promise.all(
      working.map(async (transfer) => {
        const provenAt = payees.has(transfer.payer) ? undefined : startedAt;
        const refusal = await admit({ transfer, sending, provenAt }).catch((error: Error) => error);
        if (refusal) refusals.set(transfer, refusal);
      }),
    );
    const covered = working.filter((transfer) => !refusals.has(transfer));

    async function lookCloser(transfer: Transfer): Promise<Reason | Parcel> {
      const refusal = refusals.get(transfer);
      if (typeof refusal === "string") return refusal;
      if (refusal) throw refusal;
      // Its wallet may need more gas than a batch allows, or another's may have used that up.
      const alone = packAlone(transfer, fees);
      const [works] = await wouldSucceed(chain, alone);
      if (!works) return (await diagnose(transfer)) ?? reasonsOf(transfer).simulationFailed;
      return (await admit({ transfer, sending, provenAt: undefined })) ?? alone;
    }

    // With the gas that they were tried with, since they may have needed the share of those that failed.
    const shared =
      covered.length === tried.transfers.length
        ? tried
        : packTogether(covered, fees, gasToRun(tried.transfers.length));
    return { shared, lookCloser };
  }

  return { examine, diagnose };
}
