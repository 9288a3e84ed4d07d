import { paymentKey } from "@awning/chain";
import { PaymentStanding, Reference, Refusal } from "@awning/contracts";
import { standingOf } from "@awning/payments";
import { z } from "zod";
import type { Api } from "../api.ts";
import type { Parts } from "../parts.ts";

const PaymentParams = z.object({ network: Reference, payer: Reference, nonce: Reference });

export function paymentRoutes({ route }: Api, { checkout, rail }: Parts): void {
  async function requirePayment({ network, payer, nonce }: z.output<typeof PaymentParams>) {
    const onRail = network === rail.network || network === rail.legacyName;
    const payment =
      onRail && (await checkout.payments.byKey({ key: paymentKey(rail, { from: payer, nonce }) }));
    if (payment) return payment;
    throw new Refusal("payment_not_found", "Awning has not claimed this payment, and so has not settled it.");
  }

  route(
    {
      tag: "Paid",
      method: "get",
      path: "/v1/payments/{network}/{payer}/{nonce}",
      summary: "Where a payment stands",
      params: PaymentParams,
      answer: PaymentStanding,
    },
    async ({ params }) => standingOf(await requirePayment(params)),
  );
}
