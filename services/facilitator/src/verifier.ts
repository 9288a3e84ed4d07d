import { grouped } from "@awning/runtime";
import type { Reason } from "./reasons.ts";
import { simulate } from "./simulate.ts";
import type { Transfer } from "./transfer.ts";

/** Returns why a transfer would not settle now, or undefined. It reserves nothing. */
export function createVerifier(parts: Parameters<typeof simulate>[0]) {
  const simulateWithOthers = grouped(
    async (transfers: Transfer[]) => {
      // Copies of one payment are tried once, or all but the first would find their nonce used.
      const distinct = new Map(transfers.map((transfer) => [transfer.digest, transfer]));
      const { verdictOn } = await simulate(parts, [...distinct.values()]);
      return transfers.map(
        ({ digest }) =>
          () =>
            verdictOn(distinct.get(digest) as Transfer),
      );
    },
    // 128 transfers stay under the 2^24 gas that a transaction, and on many nodes a call, may use.
    { maxSize: 128, maxInFlight: 4, fillSize: 128, maxWaitMs: 50 },
  );

  return async function findFault(transfer: Transfer): Promise<Reason | undefined> {
    const verdict = await (await simulateWithOthers(transfer))();
    return verdict === "together" || verdict === "alone" ? undefined : verdict;
  };
}
