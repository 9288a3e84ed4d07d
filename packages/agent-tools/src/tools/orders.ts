import { decimalUsd, OrderPage, OrderQuery } from "@awning/contracts";
import { z } from "zod";
import { Next, Notice, ownerFields } from "../fields.ts";
import { freeTool } from "../tool.ts";
import { atomicOf, BUYERS_WORDS, Dollars, OrderView, orderView } from "../views.ts";

export const orders = freeTool({
  name: "awning_orders",
  title: "List a shop's orders",
  description:
    "The orders of the user's own shop, newest first, with each buyer's note, contact and code, and the total that " +
    "was paid for the orders listed. Pending, failed and refunded orders are listed but not counted in it.",
  effect: "reads",
  input: z.strictObject({ ...OrderQuery.shape, ...ownerFields }),
  output: z.object({
    notice: Notice,
    slug: z.string(),
    count: z.int().describe("Orders in this result, paid or not"),
    totalUsd: Dollars.describe("The paid and fulfilled orders in this result"),
    totalAtomicUsdc: z.string(),
    totalCovers: z.enum(["all orders", "this page only"]),
    orders: z.array(OrderView),
    nextCursor: OrderPage.shape.nextCursor,
    next: Next,
  }),
  async run({ ownerToken, ...query }, api) {
    const { orders, nextCursor } = await api.ask(OrderPage, {
      method: "GET",
      path: "/v1/orders",
      query,
      ownerToken,
    });
    const total = orders
      .filter(({ status }) => status === "paid" || status === "fulfilled")
      .reduce((sum, { totalUsd }) => sum + atomicOf(totalUsd), 0n);
    return {
      notice: BUYERS_WORDS,
      slug: query.slug,
      count: orders.length,
      totalUsd: decimalUsd(total),
      totalAtomicUsdc: `${total}`,
      totalCovers: query.cursor || nextCursor ? ("this page only" as const) : ("all orders" as const),
      orders: orders.map(orderView),
      nextCursor,
      next: nextCursor
        ? "There are older orders: call again with nextCursor as cursor, and add up the pages' totals for the shop's."
        : "There are no older orders. Those with status paid are waiting for the owner to deliver them.",
    };
  },
});
