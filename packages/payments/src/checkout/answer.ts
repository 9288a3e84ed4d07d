import { numberUsd, Refusal } from "@awning/contracts";
import type { StoredPayment } from "../ledger/payment.ts";
import { type Product, Verbatim } from "../product.ts";
import { standingOf } from "./standing.ts";

/** A paid request's success. Every other end is a thrown Refusal or PaymentRequired. */
export interface Answer {
  body: object | Verbatim;
  /** Set when an earlier request made the payment. */
  isReplay?: boolean;
  /** Absent when there was nothing to pay for. `paidAt` is Unix milliseconds. */
  receipt?: { transaction: string; network: string; payer: string; amount: string; paidAt: number };
}

const REFUND_NOTES = {
  due: "The refund is on its way; statusUrl shows its transaction once it is mined.",
  sent: "It has been refunded in full.",
  owed: "The shop's owner received the money and owes you a refund.",
};

/** The final answer to a payment, the same for the first request and for every replay. */
export async function answerTo(product: Product, payment: StoredPayment, statusUrl: string): Promise<Answer> {
  const { status, tx, network, payer, amount, failure, refund } = payment;
  if (status === "committed" && tx) {
    const goods = await product.deliver(payment);
    const body = goods instanceof Verbatim ? goods : { ...goods, charged: true };
    return { body, receipt: { transaction: tx, network, payer, amount, paidAt: payment.paidAt as number } };
  }
  if (!failure) throw new Error(`Payment ${payment.id} is ${status} and has no answer.`);

  const { error, message, ...cause } = failure;
  const details = { ...cause, ...(await product.explain?.(payment)), ...standingOf(payment), statusUrl };
  if (!refund) throw new Refusal(error, message, details);
  throw new Refusal(
    "delivery_failed",
    `You were charged, but nothing could be delivered. ${REFUND_NOTES[refund.status]}`,
    {
      ...details,
      refunded: refund.status === "sent",
      paidUsd: numberUsd(BigInt(amount)),
    },
  );
}

export function stillUndecided(statusUrl: string, tx: string | null | undefined): Refusal {
  return new Refusal(
    "payment_in_progress",
    "This payment is not decided yet. Do not pay again: read statusUrl, or send the same signature or idempotency key later.",
    { charged: null, statusUrl, tx: tx ?? undefined, retryAfterSeconds: 2 },
  );
}

/** For a request that knows a payment but has no right to its answer. */
export function alreadyUsed(payment: StoredPayment, statusUrl: string): Refusal {
  const { charged } = standingOf(payment);
  if (charged === null) return stillUndecided(statusUrl, undefined);
  return new Refusal(
    "payment_already_used",
    "This payment was used by an earlier request. Its payer can get that answer at answerUrl, with sign-in-with-x.",
    { charged, statusUrl, answerUrl: `${statusUrl}/answer` },
  );
}
