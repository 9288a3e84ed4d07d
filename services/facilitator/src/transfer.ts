import { MULTICALL3, paymentKey, type Rail, type SignedAuthorization, splitSignature } from "@awning/chain";
import { digest } from "@awning/runtime";
import { encodeFunctionData, type Hex, multicall3Abi, parseAbi, prepareEncodeFunctionData } from "viem";

const FIELDS =
  "address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce";
const WITH_VRS = prepareEncodeFunctionData({
  abi: parseAbi([`function transferWithAuthorization(${FIELDS}, uint8 v, bytes32 r, bytes32 s)`]),
});
const WITH_BYTES = prepareEncodeFunctionData({
  abi: parseAbi([`function transferWithAuthorization(${FIELDS}, bytes signature)`]),
});

/** A formula saves an estimate for each batch, and gas that is not used is not paid for. */
const BASE_GAS = 60_000n;
const GAS_PER_TRANSFER = 110_000n;
/** A wallet's contract checks its own signature, at a cost of its choosing, up to this. */
const GAS_ALONE = 1_000_000n;

/** An authorization as the call that settles it. */
export interface Transfer extends SignedAuthorization {
  key: string;
  /** Tells two authorizations with one nonce apart. */
  digest: string;
  callData: Hex;
  /** Whether it may share a transaction. A signature that no plain key makes could use up a batch's gas. */
  shares: boolean;
  /** Whether it came wrapped for a wallet that may not be deployed (ERC-6492). */
  wrapped: boolean;
}

export function toTransfer(
  rail: Rail,
  { authorization, signature }: SignedAuthorization,
  wrapped: boolean,
): Transfer {
  const { from, to, value, validAfter, validBefore, nonce } = authorization;
  const fields = [from, to, value, validAfter, validBefore, nonce] as const;
  const parts = splitSignature(signature);
  const callData = parts
    ? encodeFunctionData({ ...WITH_VRS, args: [...fields, parts.v, parts.r, parts.s] })
    : encodeFunctionData({ ...WITH_BYTES, args: [...fields, signature] });
  const key = paymentKey(rail, authorization);
  return {
    authorization,
    signature,
    key,
    digest: digest(callData),
    callData,
    shares: Boolean(parts),
    wrapped,
  };
}

/** One call to Multicall3. A transfer that fails does not revert the others. */
export interface Batch {
  transfers: Transfer[];
  call: { to: Hex; data: Hex; gas: bigint };
}

function gasFor({ length }: Transfer[]): bigint {
  return length === 1 ? GAS_ALONE : BASE_GAS + GAS_PER_TRANSFER * BigInt(length);
}

export function toBatch(rail: Rail, transfers: Transfer[], gas = gasFor(transfers)): Batch {
  const calls = transfers.map(({ callData }) => ({ target: rail.asset, allowFailure: true, callData }));
  return {
    transfers,
    call: {
      to: MULTICALL3,
      data: encodeFunctionData({ abi: multicall3Abi, functionName: "aggregate3", args: [calls] }),
      gas,
    },
  };
}
