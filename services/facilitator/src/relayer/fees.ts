import type { Chain } from "@awning/chain";
import { LRUCache } from "lru-cache";
import type { Address } from "viem";

export interface Fees {
  maxFeePerGas: bigint;
  maxPriorityFeePerGas: bigint;
}

/** How far above the market a replacement may go. The relayer must be able to afford that. */
export const MAX_MARKUP = 4n;
/** The most gas that one batch may use. */
const FULL_BATCH_GAS = 2n ** 24n;

/** Reads what a transaction should offer now. It throws when fees are above the ceiling or the relayer is short of ETH. */
export function createFeeReader(
  { client }: Chain,
  { relayer, ceiling }: { relayer: Address; ceiling: bigint },
) {
  async function read(): Promise<Fees> {
    const [estimate, balance] = await Promise.all([
      client.estimateFeesPerGas(),
      client.getBalance({ address: relayer }),
    ]);
    if (estimate.maxFeePerGas > ceiling) throw new Error("The network's fee is above AWNING_MAX_FEE_GWEI.");
    // Room for the base fee to climb; only the actual fee is paid.
    const doubled = estimate.maxFeePerGas * 2n;
    const maxFeePerGas = doubled < ceiling ? doubled : ceiling;
    if (balance < maxFeePerGas * MAX_MARKUP * FULL_BATCH_GAS)
      throw new Error(`The relayer ${relayer} needs more ETH.`);
    return { maxFeePerGas, maxPriorityFeePerGas: estimate.maxPriorityFeePerGas };
  }

  const cache = new LRUCache<"now", Fees>({ max: 1, ttl: 2_000, fetchMethod: read });
  return () => cache.forceFetch("now");
}
