import { type Chain, isFailedExecution, MULTICALL3 } from "@awning/chain";
import { type Address, type Hex, size, toHex } from "viem";
import { decodeSuccesses, encodeAggregate } from "./abi.ts";
import { dataGas, type Fees } from "./relayer/fees.ts";
import type { Transfer } from "./schemes/transfer.ts";

/** A formula saves an estimate for each batch, and gas that is not used is not paid for. */
const BASE_GAS = 60_000n;
const GAS_PER_TRANSFER = 110_000n;
/** A wallet's contract checks its own signature, at a cost of its choosing, up to this. */
const GAS_ALONE = 1_000_000n;
/** The most that Multicall3's encoding adds to one transfer's data. */
const WRAPPING_BYTES = 260;

/** One transaction, and the transfers that it makes. */
export interface Parcel {
  transfers: Transfer[];
  call: { from?: Address; to: Address; data: Hex; gas: bigint };
}

/** The most gas that a transfer can add to a parcel. */
export function gasFor({ shares, data }: Transfer, fees: Fees): bigint {
  return (shares ? gasToRun(1) : GAS_ALONE) + dataGas(fees, WRAPPING_BYTES + size(data));
}

function parcelOf(transfers: Transfer[], call: Parcel["call"], fees: Fees): Parcel {
  return { transfers, call: { ...call, gas: call.gas + dataGas(fees, size(call.data)) } };
}

/** The gas to run this many transfers in one call. */
export const gasToRun = (count: number) => BASE_GAS + GAS_PER_TRANSFER * BigInt(count);

/** One call to Multicall3. A transfer that fails does not revert the others. */
export function packTogether(transfers: Transfer[], fees: Fees, gas = gasToRun(transfers.length)): Parcel {
  return parcelOf(transfers, { to: MULTICALL3, data: encodeAggregate(transfers), gas }, fees);
}

export function packAlone(transfer: Transfer, fees: Fees): Parcel {
  const { sender: from, to, data } = transfer;
  return from
    ? parcelOf([transfer], { from, to, data, gas: GAS_ALONE }, fees)
    : packTogether([transfer], fees, GAS_ALONE);
}

/** Runs the parcel on the latest block without sending it, and says for each transfer whether it worked. */
export async function wouldSucceed({ client }: Chain, { call, transfers }: Parcel): Promise<boolean[]> {
  if (transfers.length === 0) return [];
  try {
    const data = await client.request({
      method: "eth_call",
      params: [{ ...call, gas: toHex(call.gas) }, "latest"],
    });
    return call.from ? [true] : decodeSuccesses(data);
  } catch (error) {
    // A wallet's contract can use up the gas of the whole batch.
    if (isFailedExecution(error)) return transfers.map(() => false);
    throw error;
  }
}
