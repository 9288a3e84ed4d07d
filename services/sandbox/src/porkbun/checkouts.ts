// Paying for a domain in USDC over x402.
import { setTimeout as sleep } from "node:timers/promises";
import { BASE } from "@awning/chain";
import { centsToAtomic } from "@awning/contracts";
import {
  decodePaymentSignatureHeader,
  encodePaymentRequiredHeader,
  HTTPFacilitatorClient,
} from "@x402/core/http";
import { type PaymentPayload, type PaymentRequirements, SettleError, VerifyError } from "@x402/core/types";
import { randomHex } from "../simulator.ts";
import type { Checkout } from "../state.ts";
import type { Store } from "../store.ts";
import { porkbunError } from "./replies.ts";

const REGISTRAR_ADDRESS = "0x4020000000000000000000000000000000004020";
/** A settlement that takes longer is answered with PAYMENT_PENDING. */
const PATIENCE_MS = 2000;
const UNDECIDED = new Set(["settlement_pending", "duplicate_settlement"]);

function termsOf({ cents }: Checkout): PaymentRequirements {
  return {
    scheme: "exact",
    network: BASE.network,
    asset: BASE.asset,
    amount: centsToAtomic(cents).toString(),
    payTo: REGISTRAR_ADDRESS,
    maxTimeoutSeconds: 300,
    extra: BASE.domain,
  };
}

function paymentRequired(checkout: Checkout, url: string, error: string) {
  const terms = encodePaymentRequiredHeader({
    x402Version: 2,
    error,
    resource: { url },
    accepts: [termsOf(checkout)],
  });
  return porkbunError("PAYMENT_REQUIRED", error, {
    status: 402,
    fields: { checkoutId: checkout.id },
    headers: { "payment-required": terms },
  });
}

function decodePayment(header: string): PaymentPayload {
  try {
    return decodePaymentSignatureHeader(header);
  } catch {
    throw porkbunError("INVALID_REQUEST", "PAYMENT-SIGNATURE is not an x402 payment.");
  }
}

export function createCheckouts({ store, facilitatorUrl }: { store: Store; facilitatorUrl: string }) {
  const facilitator = new HTTPFacilitatorClient({ url: facilitatorUrl, timeoutMs: 20_000 });
  const settlements = new Map<Checkout, Promise<void>>();

  async function settle(checkout: Checkout, payment: PaymentPayload) {
    const verdict = await facilitator
      .settle(payment, termsOf(checkout))
      .catch((error: unknown) =>
        error instanceof SettleError && error.statusCode < 500
          ? { success: false, errorReason: error.errorReason }
          : undefined,
      );
    settlements.delete(checkout);
    // While the outcome is unknown, the next poll sends the same payment again.
    if (!verdict || UNDECIDED.has(verdict.errorReason ?? "")) return;
    store.change(() =>
      Object.assign(checkout, { status: verdict.success ? "paid" : "unpaid", payment: undefined }),
    );
  }

  async function takePayment(checkout: Checkout, payment: PaymentPayload, url: string) {
    const verdict = await facilitator.verify(payment, termsOf(checkout)).catch((error: unknown) => {
      if (error instanceof VerifyError) return { isValid: false, invalidReason: error.invalidReason };
      throw porkbunError("INTERNAL_ERROR", "The payment could not be checked.", { status: 502 });
    });
    if (!verdict.isValid)
      throw paymentRequired(checkout, url, `The payment is invalid: ${verdict.invalidReason}`);
    // Another request may have paid in the meantime.
    if (checkout.status === "unpaid")
      store.change(() => Object.assign(checkout, { status: "settling", payment }));
  }

  return {
    /** The order's checkout that has bought nothing yet, if it has one. */
    findOpen({ domain, cents }: { domain: string; cents: number }): Checkout | undefined {
      return store.state.checkouts.find(
        (checkout) => checkout.domain === domain && checkout.cents === cents && checkout.status !== "spent",
      );
    },

    open({ domain, cents }: { domain: string; cents: number }): Checkout {
      const checkout: Checkout = { id: `chk_${randomHex(24)}`, domain, cents, status: "unpaid" };
      store.change(({ checkouts }) => checkouts.push(checkout));
      return checkout;
    },

    /** Returns once the checkout is paid. Until then it throws the answer to give. */
    async collect(checkout: Checkout, { signature, url }: { signature: string | undefined; url: string }) {
      if (checkout.status === "unpaid" && signature)
        await takePayment(checkout, decodePayment(signature), url);
      if (checkout.payment) {
        const settlement = settlements.get(checkout) ?? settle(checkout, checkout.payment);
        settlements.set(checkout, settlement);
        await Promise.race([settlement, sleep(PATIENCE_MS)]);
      }
      if (checkout.status === "unpaid") throw paymentRequired(checkout, url, "This order is not paid.");
      if (checkout.status === "settling") {
        throw porkbunError("PAYMENT_PENDING", "The payment is settling. Ask again with usdcCheckoutId.", {
          status: 409,
          fields: { checkoutId: checkout.id },
        });
      }
    },
  };
}
