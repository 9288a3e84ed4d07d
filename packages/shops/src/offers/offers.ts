import { invalidField, type NewOffer, type Offer, type OfferChanges } from "@awning/contracts";
import type { Business, Database, Offer as OfferRow, Prisma, Transaction } from "@awning/db";
import { requireGoodStanding } from "../businesses/owners.ts";
import { refreshSearchText } from "../businesses/search-text.ts";
import { lockBusinesses } from "../businesses/status.ts";
import type { Links } from "../links.ts";
import { enforcePolicy } from "../policy.ts";
import { appendOffers, toColumns } from "./append-offers.ts";
import type { Shelf } from "./shelf.ts";
import { LISTED_OFFERS, offerNotFound, offerView } from "./view.ts";

const MAX_OFFERS = 1_000;

export type Offers = ReturnType<typeof createOffers>;

/** An owner's changes to a shop's offers. */
export function createOffers({ db, links, shelf }: { db: Database; links: Links; shelf: Shelf }) {
  async function edit(business: Business, change: (tx: Transaction) => Promise<OfferRow>): Promise<Offer> {
    requireGoodStanding(business);
    const offer = await db.$transaction(async (tx) => {
      await lockBusinesses(tx, [business.id]);
      return change(tx);
    });
    shelf.forget(business.slug);
    return offerView(offer, business.slug, links);
  }

  function update(business: Business, sku: string, data: Prisma.OfferUpdateManyMutationInput) {
    return edit(business, async (tx) => {
      const where = { businessId: business.id, sku, removedAt: null };
      const [offer] = await tx.offer.updateManyAndReturn({ where, data: { sku, ...data } });
      if (!offer) throw offerNotFound();
      await refreshSearchText(tx, business.id);
      return offer;
    });
  }

  return {
    async add(business: Business, fields: NewOffer): Promise<{ offer: Offer; offers: Offer[] }> {
      enforcePolicy({ offers: [fields] });
      const where = { businessId: business.id, removedAt: null };
      const offer = await edit(business, async (tx) => {
        if ((await tx.offer.count({ where })) >= MAX_OFFERS) {
          throw invalidField("offers", `a shop holds at most ${MAX_OFFERS}; remove one first`);
        }
        const [added] = await appendOffers(tx, business.id, [toColumns(fields)]);
        return added as OfferRow;
      });
      const offers = await db.offer.findMany({ ...LISTED_OFFERS, where });
      return { offer, offers: offers.map((row) => offerView(row, business.slug, links)) };
    },

    change(business: Business, sku: string, changes: OfferChanges): Promise<Offer> {
      enforcePolicy({ offers: [changes] });
      // A price that the owner sets needs no check.
      const priceCheck = changes.priceUsd === undefined ? undefined : null;
      return update(business, sku, { ...toColumns(changes), priceCheck });
    },

    remove: (business: Business, sku: string) => update(business, sku, { removedAt: new Date() }),
  };
}
