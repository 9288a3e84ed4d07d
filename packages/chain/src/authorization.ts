import {
  type Address,
  encodeDeployData,
  erc6492SignatureValidatorAbi,
  erc6492SignatureValidatorByteCode,
  type Hex,
  hashTypedData,
  type LocalAccount,
  recoverAddress,
} from "viem";
import { type Chain, isFailedExecution } from "./connect.ts";
import type { Rail } from "./rails.ts";

/** An EIP-3009 transfer. Addresses and nonce are lower case; times are Unix seconds. */
export interface Authorization {
  from: Address;
  to: Address;
  value: bigint;
  validAfter: bigint;
  validBefore: bigint;
  nonce: Hex;
}

export interface SignedAuthorization {
  authorization: Authorization;
  signature: Hex;
}

const ECDSA_SIGNATURE_LENGTH = 2 + 65 * 2;
/** Half the order of secp256k1. The token rejects a signature whose `s` lies above it. */
const MAX_S = 0x7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0n;

export function nowInSeconds(): bigint {
  return BigInt(Math.floor(Date.now() / 1000));
}

/** Names a payment: a token lets each payer spend each nonce once. */
export function paymentKey(rail: Rail, { from, nonce }: { from: string; nonce: string }): string {
  return `${rail.network}:${rail.asset}:${from}:${nonce}`.toLowerCase();
}

/** The form that x402 sends as JSON. */
export function toWire({ authorization, signature }: SignedAuthorization) {
  const { value, validAfter, validBefore } = authorization;
  return {
    signature,
    authorization: {
      ...authorization,
      value: `${value}`,
      validAfter: `${validAfter}`,
      validBefore: `${validBefore}`,
    },
  };
}

/** Splits a plain 65-byte signature. Some wallets end theirs in 0 or 1, where the token wants 27 or 28. */
export function splitSignature(signature: Hex): { r: Hex; s: Hex; v: number } | undefined {
  if (signature.length !== ECDSA_SIGNATURE_LENGTH) return undefined;
  const v = Number.parseInt(signature.slice(130), 16);
  return { r: `0x${signature.slice(2, 66)}`, s: `0x${signature.slice(66, 130)}`, v: v < 2 ? v + 27 : v };
}

export function normalizeSignature(signature: Hex): Hex {
  const v = splitSignature(signature)?.v;
  return v === undefined ? signature : `0x${signature.slice(2, 130)}${v.toString(16).padStart(2, "0")}`;
}

function typedData(rail: Rail, authorization: Authorization) {
  return {
    domain: { ...rail.domain, chainId: rail.chainId, verifyingContract: rail.asset },
    primaryType: "TransferWithAuthorization",
    types: {
      TransferWithAuthorization: [
        { name: "from", type: "address" },
        { name: "to", type: "address" },
        { name: "value", type: "uint256" },
        { name: "validAfter", type: "uint256" },
        { name: "validBefore", type: "uint256" },
        { name: "nonce", type: "bytes32" },
      ],
    },
    message: authorization,
  } as const;
}

export async function signAuthorization(
  account: LocalAccount,
  { rail, authorization }: { rail: Rail; authorization: Authorization },
): Promise<SignedAuthorization> {
  return { authorization, signature: await account.signTypedData(typedData(rail, authorization)) };
}

/** Whether an account signed a hash, judged as the token does: by the key, or by the wallet's contract (ERC-1271). */
export async function isSignedBy(
  { client }: Chain,
  { address, hash, signature }: { address: Address; hash: Hex; signature: Hex },
): Promise<boolean> {
  if (await client.getCode({ address })) {
    // Not viem's verifyHash, which takes a node's silence for the wallet's no.
    const data = encodeDeployData({
      abi: erc6492SignatureValidatorAbi,
      bytecode: erc6492SignatureValidatorByteCode,
      args: [address, hash, signature],
    });
    const verdict = await client.call({ data }).catch((error: unknown) => {
      if (!isFailedExecution(error)) throw error;
    });
    return verdict?.data === "0x01";
  }

  const parts = splitSignature(signature);
  if (!parts || BigInt(parts.s) > MAX_S) return false;
  const signer = await recoverAddress({ hash, signature }).catch(() => undefined);
  return signer?.toLowerCase() === address;
}

/** Whether the address's own key signed it, which no contract's address has. */
export async function isSignedByKey(
  rail: Rail,
  { authorization, signature }: SignedAuthorization,
): Promise<boolean> {
  const hash = hashTypedData(typedData(rail, authorization));
  const signer = await recoverAddress({ hash, signature }).catch(() => undefined);
  return signer?.toLowerCase() === authorization.from;
}

export function isSignedByPayer(
  chain: Chain,
  { authorization, signature }: SignedAuthorization,
): Promise<boolean> {
  return isSignedBy(chain, {
    address: authorization.from,
    hash: hashTypedData(typedData(chain.rail, authorization)),
    signature,
  });
}
