import { createRefunder, type SettleReply } from "@awning/payments";
import type { Parts } from "../parts.ts";

export function paymentActivities(parts: Parts) {
  const { db, settlement, settings, log } = parts;
  const sendRefund = createRefunder(parts);

  async function commitPayments(paymentIds: string[]) {
    const committed = await settlement.commit(paymentIds);
    return committed.length === paymentIds.length
      ? { undecided: [], refundsDue: [] }
      : settlement.unfinished(paymentIds);
  }

  return {
    settlePayments: (paymentIds: string[]) => settlement.submit(paymentIds),

    confirmPayments: (replies: SettleReply[]) => settlement.confirm(replies),

    commitPayments,

    /** The three above as one, for groups: each activity costs a workflow as much as several payments do. */
    async settleGroup(paymentIds: string[]) {
      const replies = await settlement.submit(paymentIds);
      // Groups that take up unfinished payments mix networks. Those that answered go on without one that is away.
      await settlement
        .confirm(replies)
        .catch((err) => log.warn({ err, paymentIds }, "a group was not confirmed in full"));
      return commitPayments(paymentIds);
    },

    /** Returns those that were paid after all and that the treasury must refund. */
    async findLateTransfers(paymentIds: string[]): Promise<string[]> {
      await settlement.watchFailed(paymentIds);
      return (await settlement.unfinished(paymentIds)).refundsDue;
    },

    /** What an operator searches by. */
    async describePayment(paymentId: string) {
      const business = { select: { business: { select: { slug: true } } } };
      const { payer, order, opening, renewal, orderRefund } = await db.payment.findUniqueOrThrow({
        where: { id: paymentId },
        select: {
          payer: true,
          order: business,
          opening: business,
          renewal: business,
          orderRefund: { select: { order: business } },
        },
      });
      const slug = (order ?? opening ?? renewal ?? orderRefund?.order)?.business.slug;
      return { payer, slug, alertAfterMs: settings.AWNING_ALERT_AFTER_MS };
    },

    sendRefund: (paymentId: string) => sendRefund(paymentId),
  };
}
