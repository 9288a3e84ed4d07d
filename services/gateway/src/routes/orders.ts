import { OneOrder, OrderChanges, OrderPage, OrderQuery, Reference } from "@awning/contracts";
import { z } from "zod";
import type { Api } from "../api.ts";
import type { Parts } from "../parts.ts";

export function orderRoutes({ route }: Api, { orders, owners }: Parts): void {
  const common = { tag: "Orders", auth: "ownerToken" } as const;

  route(
    {
      ...common,
      method: "get",
      path: "/v1/orders",
      summary: "List a shop's orders, newest first",
      query: OrderQuery,
      answer: OrderPage,
    },
    async ({ query, ownerToken }) =>
      orders.list(await owners.requireOwner({ slug: query.slug }, ownerToken), query),
  );

  route(
    {
      ...common,
      method: "patch",
      path: "/v1/orders/{id}",
      summary: "Mark a paid order as fulfilled",
      params: z.object({ id: Reference }),
      body: OrderChanges,
      answer: OneOrder,
    },
    async ({ params, body, ownerToken }) => ({
      order: await orders.fulfil(params.id, { ...body, token: ownerToken }),
    }),
  );
}
