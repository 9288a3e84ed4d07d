import { NewOffer, type Offer, OfferAdded, OfferChanges, OneOffer } from "@awning/contracts";
import { z } from "zod";
import { path } from "../api/client.ts";
import { Next, Notice, ownerFields, Sku } from "../fields.ts";
import { freeTool } from "../tool.ts";
import { OFFERS_PER_RESULT, OfferView, OWNERS_WORDS, offerView } from "../views.ts";

function nextStep({ needsContent, stock }: Offer): string {
  if (needsContent)
    return "It is not for sale until you give awning_update_offer the content that it delivers.";
  if (stock === 0) return "It shows as sold out until you give awning_update_offer more stock.";
  return "It is for sale now, on these terms. awning_orders lists what is bought.";
}

export const addOffer = freeTool({
  name: "awning_add_offer",
  title: "Add an offer",
  description:
    "Puts something new on sale in the user's own open shop, at once. Use kind booking for what happens at a time, " +
    "such as a class or a tasting, and digital, with content, for what is delivered in the answer. " +
    "Give shippingUsd only if it is sent by post: buyers must then give an address.",
  effect: "adds",
  input: z.strictObject({ ...ownerFields, ...NewOffer.shape }),
  output: z.object({
    notice: Notice,
    slug: z.string(),
    added: OfferView,
    offers: z.array(OfferView).describe(`The last ${OFFERS_PER_RESULT} at most`),
    offerCount: z.int(),
    next: Next,
  }),
  async run({ slug, ownerToken, ...body }, api) {
    const { offer, offers } = await api.ask(OfferAdded, {
      method: "POST",
      path: path`/v1/businesses/${slug}/offers`,
      ownerToken,
      body,
    });
    return {
      notice: OWNERS_WORDS,
      slug,
      added: offerView(offer),
      offers: offers.slice(-OFFERS_PER_RESULT).map(offerView),
      offerCount: offers.length,
      next: nextStep(offer),
    };
  },
});

export const updateOffer = freeTool({
  name: "awning_update_offer",
  title: "Change an offer",
  description:
    "Changes the price, text, stock, shipping or content of an offer in the user's own shop, at once. " +
    "Give only what changes; the sku stays. Stock 0 stops its sale, and null removes a stock limit or shipping.",
  effect: "changes",
  input: z.strictObject({ ...ownerFields, sku: Sku, ...OfferChanges.shape }),
  output: z.object({ notice: Notice, offer: OfferView, next: Next }),
  async run({ slug, sku, ownerToken, ...body }, api) {
    const { offer } = await api.ask(OneOffer, {
      method: "PATCH",
      path: path`/v1/businesses/${slug}/offers/${sku}`,
      ownerToken,
      body,
    });
    return { notice: OWNERS_WORDS, offer: offerView(offer), next: nextStep(offer) };
  },
});
