import type { Order, OrderPage } from "@awning/contracts";
import { dollars, withQuery } from "../ui/format.ts";
import { Pager } from "../ui/site-page.tsx";
import { When } from "../ui/when.tsx";
import { deskPath } from "./session.ts";

const STATUS_LABELS: Record<Order["status"], string> = {
  pending: "Payment pending",
  paid: "To fulfil",
  fulfilled: "Fulfilled",
  failed: "Not paid",
  refunded: "Refunded",
};

function OrderRow({ order, cursor }: { order: Order; cursor?: string }) {
  const particulars = {
    Code: order.fulfillment.code,
    "Asked for": order.slot,
    "Ship to": order.shipTo,
    Contact: order.buyerContact,
    Note: order.buyerNote,
    "Your note": order.note,
    Wallet: order.payer,
  };
  return (
    <li class="stack">
      <div class="row spread">
        <h3>
          {order.qty} × <bdi>{order.title}</bdi>
        </h3>
        <strong>{dollars(order.totalUsd)}</strong>
      </div>
      <dl class="particulars">
        {Object.entries(particulars)
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <>
              <dt>{label}</dt>
              <dd dir="auto">{value}</dd>
            </>
          ))}
      </dl>
      {order.refundOwed && (
        <p class="notice bad">You were paid, but the order failed. You owe this buyer a refund.</p>
      )}
      <div class="row spread">
        <p class="row">
          <span class={`tag ${order.status}`}>{STATUS_LABELS[order.status]}</span>
          <When at={order.createdAt} />
        </p>
        {order.status === "paid" && (
          <form method="post" action={`${deskPath(order.slug)}/orders/${order.id}/fulfil`}>
            <input type="hidden" name="cursor" value={cursor} />
            <button type="submit" class="button small">
              Mark fulfilled
            </button>
          </form>
        )}
      </div>
    </li>
  );
}

export function Orders({ slug, page, cursor }: { slug: string; page: OrderPage; cursor?: string }) {
  return (
    <section class="stack orders">
      <h2>Orders</h2>
      {page.orders.length === 0 ? (
        <p class="empty">No orders yet. Share your shop’s address, and they will arrive here.</p>
      ) : (
        <ol class="card ruled">
          {page.orders.map((order) => (
            <OrderRow order={order} cursor={cursor} />
          ))}
        </ol>
      )}
      <Pager
        first={cursor && deskPath(slug)}
        next={page.nextCursor ? withQuery(deskPath(slug), { cursor: page.nextCursor }) : undefined}
      />
    </section>
  );
}
