import { z } from "zod";
import { text, wholeNumber } from "./fields.ts";
import { ATOMIC_PER_CENT, ATOMIC_PER_DOLLAR, usdAmount } from "./money.ts";

export const MAX_OFFER_PRICE = 10_000n * ATOMIC_PER_DOLLAR;

export const OfferKind = z.enum(["product", "service", "booking", "digital", "subscription", "api"]);
export type OfferKind = z.infer<typeof OfferKind>;

export const PriceCheck = z.enum(["guessed", "other_currency"]);
export type PriceCheck = z.infer<typeof PriceCheck>;

export const Offer = z
  .object({
    sku: z.string(),
    title: z.string(),
    description: z.string(),
    priceUsd: z.number(),
    priceAtomic: z.string(),
    kind: OfferKind,
    buyUrl: z.url(),
    stock: z.int().optional().describe("Units left; absent when there is no limit"),
    shippingUsd: z.number().optional().describe("Added once to an order, which then needs shipTo"),
    priceCheck: PriceCheck.optional().describe("Why the owner should check this price"),
    needsContent: z.literal(true).optional().describe("A digital offer is not sold until it has content"),
  })
  .meta({ id: "Offer" });
export type Offer = z.infer<typeof Offer>;

export const NewOffer = z
  .strictObject({
    title: text(2, 60),
    description: text(0, 200).optional(),
    priceUsd: usdAmount({ min: ATOMIC_PER_CENT, max: MAX_OFFER_PRICE }),
    kind: OfferKind.exclude(["api"]),
    stock: wholeNumber(0, 1_000_000).nullish().describe("Units for sale; null for no limit"),
    shippingUsd: usdAmount({ min: 0n, max: MAX_OFFER_PRICE }).nullish(),
    content: text(1, 20_000).nullish().describe("What a digital offer delivers after payment"),
  })
  .meta({ id: "NewOffer" });
export type NewOffer = z.output<typeof NewOffer>;

export const OfferChanges = NewOffer.partial();
export type OfferChanges = z.output<typeof OfferChanges>;

export const OfferList = z.object({ offers: z.array(Offer) });
export const OneOffer = z.object({ offer: Offer });
export const OfferAdded = OfferList.extend(OneOffer.shape);
