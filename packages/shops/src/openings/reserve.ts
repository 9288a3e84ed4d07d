import { Refusal } from "@awning/contracts";
import type { Transaction } from "@awning/db";
import type { Claim } from "@awning/payments";
import { businessUnavailable, isBarred } from "../businesses/status.ts";
import type { DomainQuote } from "../plans/domains.ts";
import { HOLDING_ATTEMPT, openInProgress } from "../plans/plan.ts";
import { proUnavailable } from "../pro/readiness.ts";
import { type LossCapSettings, reachedDomainCap, reachedLineCap } from "./loss-caps.ts";

export interface OpeningItem {
  planId: string;
  businessId: string;
  domain: DomainQuote;
}

export function domainUnavailable(domain: string): Refusal {
  return new Refusal(
    "domain_unavailable",
    `${domain} is taken. Choose another of the plan's domains, or price a new one.`,
  );
}

/** Gives an attempt its hold on a locked business and on its domain, or says why it cannot have them. */
export async function reserveOpening(
  tx: Transaction,
  { paymentId, payer, item }: Claim<OpeningItem>,
  settings: LossCapSettings,
): Promise<Refusal | undefined> {
  const { planId, businessId } = item;
  const { domain, cents } = item.domain;
  const business = await tx.business.findUniqueOrThrow({
    where: { id: businessId },
    select: { status: true, package: true, openings: HOLDING_ATTEMPT },
  });
  if (isBarred(business.status)) return businessUnavailable(business.status);
  // If it has gone Pro since the quote, the same request sent again is told so.
  if (business.openings.length > 0 || business.package === "pro") return openInProgress();

  const registered = await tx.domain.findUnique({ where: { name: domain, registeredAt: { not: null } } });
  if (registered && registered.businessId !== businessId) return domainUnavailable(domain);

  // Only losses that are certain pause Pro. The step that registers also counts attempts in flight.
  const lost = {
    registeredAt: { not: null },
    business: { openings: { none: { holdsDomain: { not: null } } } },
  };
  const cap =
    (await reachedLineCap(tx, { payer, settings })) ??
    (!registered && (await reachedDomainCap(tx, { payer, where: lost, settings })));
  if (cap) {
    const message =
      "Pro is paused for a day, because too many openings ended unpaid. The free package is still open.";
    return proUnavailable(message, [cap]);
  }

  const attempt = { paymentId, planId, businessId, domain, domainCents: cents };
  const held = await tx.opening.createMany({
    data: { ...attempt, holdsBusiness: businessId, holdsDomain: domain },
    skipDuplicates: true,
  });
  if (held.count > 0) return undefined;
  // The reconciler holds a domain for a moment, while it sweeps up after this business's last attempt.
  const heldByOthers = await tx.opening.count({
    where: { holdsDomain: domain, businessId: { not: businessId } },
  });
  return heldByOthers > 0 ? domainUnavailable(domain) : openInProgress();
}
