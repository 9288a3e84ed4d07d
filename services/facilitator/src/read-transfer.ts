import { normalizeSignature, type Rail } from "@awning/chain";
import { ExactEvmPayload, type FacilitatorRequest } from "@awning/contracts";
import { type Hex, isErc6492Signature, parseErc6492Signature } from "viem";
import { REASONS, type Reason } from "./reasons.ts";
import { type Transfer, toTransfer } from "./transfer.ts";

/** The signature inside an ERC-6492 wrapper. A wallet that is deployed by now needs only that. */
function unwrap(signature: Hex): Hex | undefined {
  try {
    return parseErc6492Signature(signature).signature;
  } catch {
    return undefined;
  }
}

/** Checks a payment against the seller's requirements, as far as that needs neither a clock nor the chain. */
export function readTransfer(
  rail: Rail,
  { paymentPayload: payment, paymentRequirements: required }: FacilitatorRequest,
): { payer?: string } & ({ transfer: Transfer; reason?: never } | { transfer?: never; reason: Reason }) {
  const exact = ExactEvmPayload.safeParse(payment.payload).data;
  const payer = exact?.authorization.from;
  const refuse = (reason: Reason) => ({ payer, reason });
  const accepted = payment.x402Version === 2 ? payment.accepted : payment;

  if (required.scheme !== "exact" || accepted.scheme !== "exact") return refuse(REASONS.unsupportedScheme);
  if (required.network !== rail.network && required.network !== rail.legacyName)
    return refuse(REASONS.invalidNetwork);
  if (accepted.network !== required.network) return refuse(REASONS.networkMismatch);
  if (required.asset.toLowerCase() !== rail.asset.toLowerCase()) return refuse(REASONS.unsupportedAsset);
  if (!required.extra?.name || !required.extra.version) return refuse(REASONS.missingDomain);
  if (required.extra.name !== rail.domain.name) return refuse(REASONS.tokenNameMismatch);
  if (required.extra.version !== rail.domain.version) return refuse(REASONS.tokenVersionMismatch);
  if (!exact) return refuse(REASONS.invalidPayload);

  const { authorization } = exact;
  if (authorization.to !== required.payTo.toLowerCase()) return refuse(REASONS.recipientMismatch);
  if (authorization.value !== required.amount) return refuse(REASONS.valueMismatch);
  const signature = unwrap(exact.signature);
  if (!signature) return refuse(REASONS.signature);

  const signed = { authorization, signature: normalizeSignature(signature) };
  return { payer, transfer: toTransfer(rail, signed, isErc6492Signature(exact.signature)) };
}
