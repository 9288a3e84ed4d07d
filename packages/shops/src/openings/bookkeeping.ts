import type { Business, Step } from "@awning/contracts";
import type { Opening, Transaction } from "@awning/db";
import type { Bookkeeping } from "@awning/payments";
import { isBarred, lockBusinesses } from "../businesses/status.ts";
import { businessView } from "../businesses/view.ts";
import type { Links } from "../links.ts";
import { loadPlan } from "../plans/plan.ts";
import { goLive } from "./go-live.ts";
import { endOfAttempt } from "./opening.ts";

/** The stored answer of a Pro opening. The owner token is not in it: that is derived for each answer. */
export type OpeningResult = { business: Business; steps: Step[] };

function inOneMonth(): Date {
  const date = new Date();
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + 1);
  // From 31 January it would run over into March.
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return date;
}

export function openingBookkeeping(links: Links): Bookkeeping {
  /** False when the business was suspended while it was being opened. */
  async function openOnPro(tx: Transaction, opening: Opening): Promise<boolean> {
    const startedAt = performance.now();
    const { paymentId, domain, phone, phoneLineId, agentId } = opening;
    const plan = await loadPlan(tx, opening.planId);
    if (isBarred(plan.business.status)) return false;

    const business = await goLive(tx, plan, {
      package: "pro",
      domain,
      phone,
      phoneLineId,
      agentId,
      paidUntil: inOneMonth(),
    });
    await tx.domain.update({ where: { name: domain }, data: { soldAt: new Date() } });
    const steps: Step[] = [
      ...(opening.steps as Step[]),
      { name: "go_live", status: "ok", ms: Math.round(performance.now() - startedAt) },
    ];
    const result: OpeningResult = { business: businessView(business, links), steps };
    await tx.opening.update({
      where: { paymentId },
      data: { steps, ...endOfAttempt(), payment: { update: { result } } },
    });
    return true;
  }

  return {
    payee: "treasury",
    undoneByWorkflow: true,

    async commit(tx, paymentIds) {
      const openings = await tx.opening.findMany({ where: { paymentId: { in: paymentIds } } });
      await lockBusinesses(
        tx,
        openings.map(({ businessId }) => businessId),
      );
      const undeliverable: string[] = [];
      for (const opening of openings)
        if (!(await openOnPro(tx, opening))) undeliverable.push(opening.paymentId);
      return undeliverable;
    },
  };
}
