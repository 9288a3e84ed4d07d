import type { Category, PlanChanges } from "@awning/contracts";
import type { Transaction } from "@awning/db";
import { findFreeSlug } from "../businesses/free-slug.ts";
import { refreshSearchText } from "../businesses/search-text.ts";
import type { DisplayedBusiness } from "../businesses/view.ts";
import { appendOffers, toColumns } from "../offers/append-offers.ts";

export type DraftChanges = Omit<PlanChanges, "domain">;

/** The name, city and category that the draft will have, from which its addresses are made. */
export function identityAfter(business: DisplayedBusiness, changes: DraftChanges) {
  return {
    name: changes.name ?? business.name,
    city: changes.city === undefined ? business.city : changes.city || null,
    category: changes.category ?? (business.category as Category),
  };
}

/** Applies an owner's changes to a locked business that has never been open, and so has no orders. */
export async function editDraft(
  tx: Transaction,
  business: DisplayedBusiness,
  changes: DraftChanges,
): Promise<void> {
  const { id } = business;
  const { offers, ...text } = changes;
  const identity = identityAfter(business, changes);
  const slug = identity.name === business.name ? undefined : await findFreeSlug(tx, { ...identity, id });
  await tx.business.update({ where: { id }, data: { ...text, ...identity, slug } });
  if (!offers) return refreshSearchText(tx, id);

  await tx.offer.deleteMany({ where: { businessId: id } });
  const replacements = offers.map((offer) => {
    const columns = toColumns(offer);
    const before = business.offers.find(({ sku, title }) =>
      offer.sku ? sku === offer.sku : title === offer.title,
    );
    return {
      ...columns,
      // Content is never shown, so an offer that is sent back as it was read must not lose it.
      content: offer.content === undefined ? before?.content : offer.content,
      priceCheck: offer.priceCheck && before?.price === columns.price ? before.priceCheck : null,
    };
  });
  await appendOffers(tx, id, replacements);
}
