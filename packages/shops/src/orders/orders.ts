import { type Order, type OrderChanges, type OrderPage, type OrderQuery, Refusal } from "@awning/contracts";
import type { Business, Database, Prisma } from "@awning/db";
import { type Owners, requireGoodStanding } from "../businesses/owners.ts";
import { readCursor, toPage } from "../paging.ts";
import { orderView } from "./view.ts";

const WITH_PAYMENT = { payment: { include: { refund: true } } } as const satisfies Prisma.OrderInclude;

function ownersView(row: Prisma.OrderGetPayload<{ include: typeof WITH_PAYMENT }>): Order {
  const { payment, fulfilledAt, ownerNote } = row;
  const order = orderView({
    ...payment,
    amount: `${payment.amount}`,
    createdAt: payment.createdAt.getTime(),
    paidAt: payment.paidAt?.getTime() ?? null,
  });
  if (payment.refund?.status === "owed") return { ...order, status: "failed", refundOwed: true };
  return fulfilledAt && order.status === "paid"
    ? { ...order, status: "fulfilled", note: ownerNote ?? undefined }
    : order;
}

export type Orders = ReturnType<typeof createOrders>;

/** An owner's orders. */
export function createOrders({ db, owners }: { db: Database; owners: Owners }) {
  return {
    async list(business: Business, { limit, cursor }: OrderQuery): Promise<OrderPage> {
      const after = readCursor(cursor);
      const rows = await db.order.findMany({
        where: {
          businessId: business.id,
          ...(after && { createdAt: { lte: after.at }, NOT: { createdAt: after.at, id: { gte: after.id } } }),
        },
        orderBy: [{ createdAt: "desc" }, { id: "desc" }],
        take: limit + 1,
        include: WITH_PAYMENT,
      });
      const { page, nextCursor } = toPage(rows, limit, ({ id, createdAt }) => ({ id, at: createdAt }));
      return { orders: page.map(ownersView), nextCursor };
    },

    async fulfil(id: string, { note, token }: OrderChanges & { token: string | undefined }): Promise<Order> {
      const order = await db.order.findUnique({ where: { id }, include: WITH_PAYMENT });
      if (!order)
        throw new Refusal("order_not_found", "No order has this id. GET /v1/orders lists a shop's orders.");
      requireGoodStanding(await owners.requireOwner({ id: order.businessId }, token));
      if (order.payment.status !== "committed") {
        throw new Refusal(
          "order_not_paid",
          `This order is ${ownersView(order).status}. Only a paid one can be fulfilled.`,
        );
      }
      const data = { fulfilledAt: order.fulfilledAt ?? new Date(), ownerNote: note };
      return ownersView(await db.order.update({ where: { id }, data, include: WITH_PAYMENT }));
    },
  };
}
