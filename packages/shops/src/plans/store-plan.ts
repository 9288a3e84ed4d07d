import type { Database, PlanRequest } from "@awning/db";
import type { Draft } from "@awning/drafting";
import { newId } from "@awning/runtime";
import { findFreeSlug } from "../businesses/free-slug.ts";
import { appendOffers } from "../offers/append-offers.ts";
import { enforcePolicy } from "../policy.ts";
import { bestQuotes, type DomainQuote } from "./domains.ts";
import { planExpiry } from "./plan.ts";

/** Turns a request into a draft business and its plan, once. It does nothing if the request was withdrawn. */
export async function storePlan(
  db: Database,
  {
    request,
    draft,
    domains,
    numbers,
  }: { request: PlanRequest; draft: Draft; domains: DomainQuote[]; numbers: string[] },
): Promise<void> {
  enforcePolicy(draft);
  const { offers, ...text } = draft;
  const { ownerWallet: payTo, ownerName, ownerEmail, ownerPhone, country } = request;
  const id = newId("biz");

  await db.$transaction(async (tx) => {
    const taken = await tx.planRequest.deleteMany({ where: { id: request.id } });
    if (taken.count === 0) return;
    const slug = await findFreeSlug(tx, { ...text, id });
    const { tokenVersion } = await tx.business.create({
      data: { ...text, id, slug, payTo, ownerName, ownerEmail, ownerPhone, country },
    });
    await appendOffers(tx, id, offers);
    await tx.plan.create({
      data: {
        id: request.id,
        businessId: id,
        domains: bestQuotes(domains),
        numbers,
        tokenVersion,
        expiresAt: planExpiry(),
      },
    });
  });
}
