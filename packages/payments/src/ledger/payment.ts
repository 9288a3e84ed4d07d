import type { SignedAuthorization } from "@awning/chain";
import type { ErrorCode } from "@awning/contracts";
import { type Payment, type PaymentStatus, Prisma, type RefundStatus } from "@awning/db";
import type { Address, Hex } from "viem";

/** Why a payment failed or was refunded, as its buyer reads it. */
export interface Failure {
  error: ErrorCode;
  message: string;
  /** A short code for the cause. */
  reason: string;
  failedStep?: string;
}

export type SignedColumns = Pick<
  Payment,
  "payer" | "payTo" | "amount" | "nonce" | "validAfter" | "validBefore" | "signature"
>;

/** Selects SignedColumns. */
export const SIGNED_COLUMNS = Prisma.sql`payer, pay_to AS "payTo", amount, nonce, signature,
  valid_after AS "validAfter", valid_before AS "validBefore"`;

export function authorizationOf(payment: SignedColumns): SignedAuthorization {
  return {
    signature: payment.signature as Hex,
    authorization: {
      from: payment.payer as Address,
      to: payment.payTo as Address,
      value: payment.amount,
      validAfter: payment.validAfter,
      validBefore: payment.validBefore,
      nonce: payment.nonce as Hex,
    },
  };
}

/** All that an answer or a replay needs to know of a payment. */
export interface StoredPayment {
  id: string;
  key: string;
  idempotencyKey: string | null;
  product: string;
  fingerprint: string;
  proofs: string[];
  status: PaymentStatus;
  network: string;
  payer: string;
  payTo: string;
  /** Atomic units. */
  amount: string;
  nonce: string;
  tx: string | null;
  result: unknown;
  failure: Failure | null;
  /** Unix milliseconds. */
  createdAt: number;
  paidAt: number | null;
  /** Whether the final answer is due. */
  answered: boolean;
  refund: { status: RefundStatus; tx: string | null } | null;
}
