import type { Chain } from "@awning/chain";
import { LRUCache } from "lru-cache";
import { parseAbi, zeroAddress } from "viem";

/** Wei for a unit of gas. */
export interface Fees {
  /** What the network asks now. */
  market: bigint;
  /** What a transaction offers. It leaves room for the base fee to climb; only the actual fee is paid. */
  maxFeePerGas: bigint;
  maxPriorityFeePerGas: bigint;
  /** The gas to allow for each byte of a transaction, on a rail whose L1 data fee counts as gas. Elsewhere 0. */
  gasPerByte: bigint;
}

/** How far above the usual offer a replacement may go. A relayer must be able to afford that. */
export const MAX_MARKUP = 4n;
/** The most gas that a relayer takes on at once. */
const FULL_JOB_GAS = 2n ** 24n;
const FULL_JOB_BYTES = 64 * 1024;

/** A Nitro node answers calls to this address itself; no contract is there. */
const NODE_INTERFACE = "0x00000000000000000000000000000000000000C8";
const NODE_INTERFACE_ABI = parseAbi([
  "function gasEstimateL1Component(address to, bool creates, bytes data) view returns (uint64 gas, uint256 baseFee, uint256 l1BaseFee)",
]);
const L1_GAS_PER_BYTE = 16n;
/** What a transaction holds beside its call's data, such as its signature. */
const ENVELOPE_BYTES = 140;

export const lowest = (...amounts: bigint[]) => amounts.sort((a, b) => Number(a - b))[0] as bigint;
export const highest = (...amounts: bigint[]) => amounts.sort((a, b) => Number(b - a))[0] as bigint;

/** What a call with this much data needs on top of the gas to run it. Nitro charges for fewer bytes: it compresses them. */
export function dataGas({ gasPerByte }: Fees, bytes: number): bigint {
  return gasPerByte * BigInt(ENVELOPE_BYTES + bytes);
}

/** The balance under which a relayer takes no work until it is topped up. */
export function leastBalance(fees: Fees): bigint {
  return fees.maxFeePerGas * (MAX_MARKUP * FULL_JOB_GAS + dataGas(fees, FULL_JOB_BYTES));
}

export type FeeReader = ReturnType<typeof createFeeReader>;

/** Reads what a transaction should offer now. It throws when the network asks more than the ceiling. */
export function createFeeReader({ client, rail }: Chain, ceiling: bigint) {
  /** Twice today's figure, since both prices move before the transaction is mined. */
  async function readGasPerByte(): Promise<bigint> {
    const [, baseFee, l1BaseFee] = await client.readContract({
      address: NODE_INTERFACE,
      abi: NODE_INTERFACE_ABI,
      functionName: "gasEstimateL1Component",
      args: [zeroAddress, false, "0x"],
    });
    return (2n * L1_GAS_PER_BYTE * l1BaseFee + baseFee - 1n) / baseFee;
  }

  async function read(): Promise<Fees> {
    const [{ maxFeePerGas: market, maxPriorityFeePerGas }, gasPerByte] = await Promise.all([
      client.estimateFeesPerGas(),
      rail.dataCostsGas ? readGasPerByte() : 0n,
    ]);
    if (market > ceiling) throw new Error("The network's fee is above AWNING_MAX_FEE_GWEI.");
    return { market, maxFeePerGas: lowest(market * 2n, ceiling), maxPriorityFeePerGas, gasPerByte };
  }

  const cache = new LRUCache<"now", Fees>({ max: 1, ttl: 2_000, fetchMethod: read });
  return () => cache.forceFetch("now");
}
