import { numberUsd, type Offer, Refusal } from "@awning/contracts";
import type { Offer as OfferRow, Prisma } from "@awning/db";
import type { Links } from "../links.ts";

export const LISTED_OFFERS = {
  where: { removedAt: null },
  orderBy: { position: "asc" },
} as const satisfies Prisma.OfferFindManyArgs;

export function needsContent({ kind, content }: Pick<OfferRow, "kind" | "content">): boolean {
  return kind === "digital" && content === null;
}

export function offerNotFound(): Refusal {
  return new Refusal("offer_not_found", "This business has no offer with that sku. Read its offers again.");
}

export function offerView(offer: OfferRow, slug: string, links: Links): Offer {
  const { sku, title, description, price, kind, stock, shipping, priceCheck } = offer;
  return {
    sku,
    title,
    description,
    priceUsd: numberUsd(price),
    priceAtomic: `${price}`,
    kind,
    buyUrl: links.buy(slug, sku),
    stock: stock ?? undefined,
    shippingUsd: shipping === null ? undefined : numberUsd(shipping),
    priceCheck: priceCheck ?? undefined,
    needsContent: needsContent(offer) || undefined,
  };
}
