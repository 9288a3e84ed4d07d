import { idOf, type Stripe, type StripeClient } from "@awning/cards";
import { centsToAtomic } from "@awning/contracts";
import type { MonitorLetter, Prisma } from "@awning/db";
import type { Parts } from "../parts.ts";

/** As many as one request lists. */
const INVOICES = 100;

const dateOf = (seconds: number) => new Date(seconds * 1000);

function paidMonthOf(invoice: Stripe.Invoice) {
  const period = invoice.lines.data[0]?.period;
  if (invoice.status !== "paid" || !period) return [];
  const paid = invoice.payments?.data.find(({ status }) => status === "paid");
  return {
    invoiceId: invoice.id,
    startsAt: dateOf(period.start),
    endsAt: dateOf(period.end),
    amount: centsToAtomic(invoice.amount_paid),
    paymentIntentId: idOf(paid?.payment.payment_intent) ?? null,
  };
}

async function readSubscription(sdk: Stripe, id: string) {
  const subscription = await sdk.subscriptions.retrieve(id);
  // Read second, so that a subscription is never seen to have ended without its last payment.
  const { data } = await sdk.invoices.list({ subscription: id, limit: INVOICES, expand: ["data.payments"] });
  const months = data.flatMap(paidMonthOf);
  const periodStartsAt = dateOf(subscription.items.data[0]?.current_period_start ?? subscription.created);
  const paidUntil = Math.max(...months.map(({ endsAt }) => endsAt.getTime()));
  return {
    months,
    periodStartsAt,
    open: data.filter(({ status }) => status === "open"),
    cancelled: subscription.cancel_at_period_end,
    hasEnded: subscription.status === "canceled" || subscription.status === "incomplete_expired",
    // It is active and unpaid for the hour in which Stripe drafts a month's invoice.
    isFailing: subscription.status !== "active" && paidUntil <= periodStartsAt.getTime(),
    missedAMonth: months.length > 0 && paidUntil < periodStartsAt.getTime(),
  };
}

/** Reads a subscription, and sees to it that nothing can be paid for which nothing would be delivered. */
async function tendSubscription(sdk: Stripe, id: string) {
  let read = await readSubscription(sdk, id);
  if (read.missedAMonth && !read.hasEnded) {
    await sdk.subscriptions.cancel(id);
    read = await readSubscription(sdk, id);
  }
  // An open invoice stays payable after its subscription. If it was paid just now this fails, and the next try sees that.
  if (read.hasEnded) for (const invoice of read.open) await sdk.invoices.voidInvoice(invoice.id);
  return read;
}

export function billingActivities({ db }: Parts, stripe: StripeClient) {
  const load = (id: string) =>
    db.monitor.findUnique({
      where: { id },
      select: { sessionId: true, subscriptionId: true, cancelled: true, endedAt: true },
    });
  /** A try that Temporal has given up may still write, and must not bring a monitor back. */
  const update = (where: Prisma.MonitorWhereInput, data: Prisma.MonitorUpdateManyMutationInput) =>
    db.monitor.updateMany({ where: { ...where, endedAt: null }, data });
  const ending = () => ({ status: "ended", endedAt: new Date(), payUrl: null }) as const;

  /** The subscription that a checkout has made, if it has. */
  async function readCheckout(monitorId: string, sessionId: string): Promise<string | undefined> {
    const session = await stripe.call((sdk) => sdk.checkout.sessions.retrieve(sessionId));
    if (session.status === "expired") await update({ id: monitorId }, ending());
    return session.status === "complete" ? idOf(session.subscription) : undefined;
  }

  return {
    /** Stores what Stripe says now. Nothing is taken from a webhook. */
    async syncMonitor({ monitorId }: { monitorId: string }): Promise<void> {
      const monitor = await load(monitorId);
      if (!monitor || monitor.endedAt) return;
      const subscriptionId = monitor.subscriptionId ?? (await readCheckout(monitorId, monitor.sessionId));
      if (!subscriptionId) return;
      const { months, open, periodStartsAt, cancelled, hasEnded, isFailing } = await stripe.call((sdk) =>
        tendSubscription(sdk, subscriptionId),
      );
      const [unpaid] = isFailing && !hasEnded ? open : [];
      const status = isFailing ? "paused" : "active";
      const payUrl = unpaid?.hosted_invoice_url ?? null;

      const letters: Array<Pick<MonitorLetter, "kind"> & { about?: string }> = [];
      // An address gets no mail before it is paid for.
      if (months.length > 0) {
        letters.push({ kind: hasEnded ? "ended" : "started" });
        if (unpaid) letters.push({ kind: "paused", about: unpaid.id });
      }
      await db.$transaction([
        // Cancelling sets these two as well. If it has meanwhile, it knows better than this reading.
        update({ id: monitorId, cancelled: monitor.cancelled }, { cancelled, payUrl }),
        update({ id: monitorId }, { subscriptionId, periodStartsAt, status, ...(hasEnded && ending()) }),
        db.monitorMonth.createMany({
          data: months.map((month) => ({ ...month, monitorId })),
          skipDuplicates: true,
        }),
        db.monitorLetter.createMany({
          data: letters.map((letter) => ({ ...letter, monitorId })),
          skipDuplicates: true,
        }),
      ]);
    },

    /** Ends the subscription now. */
    async quitMonitor({ monitorId }: { monitorId: string }): Promise<void> {
      const id = (await load(monitorId))?.subscriptionId;
      if (!id) return;
      await stripe.call(async (sdk) => {
        if ((await sdk.subscriptions.retrieve(id)).status !== "canceled") await sdk.subscriptions.cancel(id);
      });
    },
  };
}
