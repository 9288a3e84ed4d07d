import { type Hex, toEventSelector } from "viem";
import type { Authorization } from "./authorization.ts";
import type { Chain } from "./connect.ts";

export const AUTHORIZATION_USED = toEventSelector("AuthorizationUsed(address,bytes32)");
export const AUTHORIZATION_CANCELED = toEventSelector("AuthorizationCanceled(address,bytes32)");
const TRANSFER = toEventSelector("Transfer(address,address,uint256)");

interface Log {
  address: Hex;
  topics: Hex[];
  data: Hex;
}

/** What one mined transaction proves. */
export interface ReceiptProofs {
  tx: Hex;
  blockNumber: bigint;
  /** Undefined when the transaction did not spend this authorization's nonce. */
  verdictOn(authorization: Authorization): "paid" | "spent_otherwise" | undefined;
}

export function addressTopic(address: Hex): Hex {
  return `0x${address.slice(2).padStart(64, "0")}`;
}

/**
 * Paid means a Transfer directly after the nonce's AuthorizationUsed, with the same payer, payee and amount.
 * Each Transfer follows one log only, so it can pay one authorization only.
 */
export function judgeLogs(logs: Log[], asset: Hex): ReceiptProofs["verdictOn"] {
  const token = asset.toLowerCase();
  const isEvent = (log: Log | undefined, event: Hex) =>
    log?.topics[0] === event && log.address.toLowerCase() === token;

  const transferByNonce = new Map<string, Log | undefined>();
  for (const [index, log] of logs.entries()) {
    const used = isEvent(log, AUTHORIZATION_USED);
    if (!used && !isEvent(log, AUTHORIZATION_CANCELED)) continue;
    const next = logs[index + 1];
    transferByNonce.set(
      `${log.topics[1]}${log.topics[2]}`,
      used && isEvent(next, TRANSFER) ? next : undefined,
    );
  }

  return ({ from, to, value, nonce }) => {
    const payer = addressTopic(from);
    if (!transferByNonce.has(payer + nonce)) return undefined;
    const transfer = transferByNonce.get(payer + nonce);
    const matches =
      transfer?.topics[1] === payer &&
      transfer.topics[2] === addressTopic(to) &&
      BigInt(transfer.data) === value;
    return matches ? "paid" : "spent_otherwise";
  };
}

/** Undefined while the node does not know the transaction as mined. */
export async function readReceiptProofs(
  { client, rail }: Chain,
  tx: Hex,
): Promise<ReceiptProofs | undefined> {
  const receipt = await client.request({ method: "eth_getTransactionReceipt", params: [tx] });
  if (!receipt) return undefined;
  return { tx, blockNumber: BigInt(receipt.blockNumber), verdictOn: judgeLogs(receipt.logs, rail.asset) };
}
