import {
  CreditsBought,
  numberUsd,
  OpenedPro,
  PayerHistory,
  PaymentStanding,
  Purchased,
  Reference,
  Refunded,
  Refusal,
  Renewed,
} from "@awning/contracts";
import { CREDITS, createCreditPackSales, keyOf, standingOf, statusUrlOf, type Way } from "@awning/payments";
import { createRefundSales, renewalProduct } from "@awning/shops";
import type { Context } from "hono";
import { z } from "zod";
import type { Api } from "../api.ts";
import type { Parts } from "../parts.ts";
import { requireCreditKeyId } from "../paying/credits.ts";
import { createOpenRoute } from "../paying/open-route.ts";
import { answerResponse } from "../paying/responses.ts";
import { createSignIn } from "../paying/sign-in.ts";
import { settlementHeaders } from "../paying/x402.ts";

const PayerParams = z.object({ network: Reference, payer: Reference });
const PaymentParams = PayerParams.extend({ nonce: Reference });
const ToolAnswer = z.looseObject({}).describe("A tool's answer");
const HISTORY_LENGTH = 100;

const HOW_TO_SIGN_IN =
  "Without a SIGN-IN-WITH-X header it answers 402 with a sign-in-with-x challenge, and nothing to pay. " +
  "The payer's wallet signs that. On the network `credits`, send the credit key as a bearer token instead.";

export function paymentRoutes(api: Api, parts: Parts): void {
  const { db, catalog, checkout, ways, links, openingSales, orderSales } = parts;
  const openRoute = createOpenRoute(api, parts);
  const signIn = createSignIn(parts);
  const products = [
    openingSales.product,
    orderSales.product,
    createRefundSales(parts).product,
    renewalProduct,
    createCreditPackSales(parts).product,
  ];

  function requireProduct(name: string) {
    const product = products.find((each) => each.name === name) ?? catalog.productNamed(name);
    if (product) return product;
    throw new Error(`This gateway does not know the product ${name}.`);
  }

  async function requirePayment({ network, ...named }: z.output<typeof PaymentParams>) {
    const found = await Promise.all(
      ways.onNetwork(network).map((way) => checkout.payments.byKey({ key: keyOf(way, named) })),
    );
    const payment = found.find((each) => each !== undefined);
    if (payment) return payment;
    throw new Refusal("payment_not_found", "Awning has not claimed this payment, and so has not settled it.");
  }

  /** `handle` gets the payer as the ledger spells it, once the caller has shown that it is that payer. */
  function forPayer<Params extends z.output<typeof PayerParams>>(
    handle: (params: Params, way: Way) => Promise<Response>,
  ) {
    return async (params: Params, { req }: Context) => {
      const [way] = ways.onNetwork(params.network);
      if (!way) throw new Refusal("payment_not_found", "Awning takes no payments on this network.");
      const payer = way.canonical(params.payer);
      if (way.network === CREDITS.network) {
        if (requireCreditKeyId(req) !== payer)
          throw new Refusal("forbidden", "Only the credit key that paid can read this.");
      } else {
        const url = links.api + new URL(req.url).pathname;
        const header = req.header("sign-in-with-x");
        if (!header) return signIn.challenge(url, way);
        await signIn.requireWallet({ header, url, wallet: payer, way });
      }
      return handle({ ...params, payer }, way);
    };
  }

  const payerPath = "/v1/payments/{network}/{payer}";
  openRoute(
    {
      path: `${payerPath}/{nonce}`,
      summary: "Where a payment stands",
      params: PaymentParams,
      answer: PaymentStanding,
    },
    async (params) => answerResponse({ body: standingOf(await requirePayment(params)) }),
  );

  openRoute(
    {
      path: `${payerPath}/{nonce}/answer`,
      summary: "Get a payment's answer back",
      description: HOW_TO_SIGN_IN,
      params: PaymentParams,
      answer: z.union([Purchased, OpenedPro, Refunded, Renewed, CreditsBought, ToolAnswer]),
    },
    forPayer(async (params, way) => {
      const payment = await requirePayment(params);
      const answer = await checkout.answerKnown(requireProduct(payment.product), payment);
      return answerResponse(answer, way.x402 && settlementHeaders(answer));
    }),
  );

  openRoute(
    {
      path: payerPath,
      summary: "A payer's latest payments, for one who has lost the nonce too",
      description: HOW_TO_SIGN_IN,
      params: PayerParams,
      answer: PayerHistory,
    },
    forPayer(async ({ payer }, { network }) => {
      const rows = await db.payment.findMany({
        where: { payer, network },
        select: { product: true, amount: true, payTo: true, createdAt: true, nonce: true },
        orderBy: { createdAt: "desc" },
        take: HISTORY_LENGTH,
      });
      const payments = rows.map(({ product, amount, payTo, createdAt, nonce }) => ({
        product,
        amountUsd: numberUsd(amount),
        payTo,
        at: createdAt.toISOString(),
        answerUrl: `${statusUrlOf(links.api, { network, payer, nonce })}/answer`,
      }));
      return answerResponse({ body: { payments } satisfies PayerHistory });
    }),
  );
}
