import {
  AlreadyOpenPro,
  DomainChoice,
  IdempotencyKey,
  OpenedPro,
  Purchased,
  PurchaseRequest,
} from "@awning/contracts";
import type { Context } from "hono";
import { z } from "zod";
import { type Api, honoPath, type Route } from "../api.ts";
import type { Parts } from "../parts.ts";
import { createPaywall, preflightResponse } from "../x402/paywall.ts";
import { OfferParams, PlanParams } from "./params.ts";

const HOW_TO_PAY =
  "Unpaid, it answers 402 with the terms. Send it again with PAYMENT-SIGNATURE (x402 v2) or X-PAYMENT (v1). " +
  "GET works too. Each field may be in the query or the body; where it is in both, they must agree.";

const OPEN = {
  path: "/x402/open/{planId}",
  summary: "Open a planned business on Pro, or upgrade a free one",
  params: PlanParams,
  fields: DomainChoice,
  answer: z.union([OpenedPro, AlreadyOpenPro]),
};

const BUY = {
  path: "/x402/b/{slug}/{sku}",
  summary: "Buy an offer. The money goes straight to the shop's owner",
  params: OfferParams,
  fields: PurchaseRequest,
  answer: Purchased,
};

export function paidRoutes({ app, document }: Api, parts: Parts): void {
  const paid = createPaywall(parts);

  function add(
    { fields, ...route }: Pick<Route, "path" | "summary" | "params" | "answer"> & { fields: z.ZodObject },
    handler: (c: Context) => Promise<Response>,
  ) {
    const query = fields.extend({ idempotencyKey: IdempotencyKey });
    document(
      { ...route, method: "post", tag: "Paid", description: HOW_TO_PAY, query, body: fields },
      {
        responses: {
          402: { description: "The terms: in the PAYMENT-REQUIRED header for v2, in the body for v1" },
        },
      },
    );
    app.on(["GET", "POST"], honoPath(route.path), handler).options(honoPath(route.path), preflightResponse);
  }

  add(OPEN, paid(OPEN, parts.openingSales.saleOf));
  add(BUY, paid(BUY, parts.orderSales.saleOf));
}
