import { MAX_OFFER_PRICE } from "@awning/contracts";
import { type DraftOffer, MIN_DRAFT_PRICE, OFFER_LIMITS } from "./draft.ts";
import { hasContact } from "./reading/contacts.ts";
import { clip, stemsOf, tidy } from "./text.ts";

/** Text fit to publish: one clean line within its limit, without the sentences that hold a contact. */
export function publicText(text: string, max: number): string {
  const sentences = clip(tidy(text), 2 * max).split(/(?<=[.!?]) /);
  return clip(sentences.filter((sentence) => !hasContact(sentence)).join(" "), max);
}

export function withinLimits(offer: DraftOffer): DraftOffer {
  let { price } = offer;
  if (price < MIN_DRAFT_PRICE) price = MIN_DRAFT_PRICE;
  if (price > MAX_OFFER_PRICE) price = MAX_OFFER_PRICE;
  return {
    ...offer,
    title: publicText(offer.title, OFFER_LIMITS.title),
    description: publicText(offer.description, OFFER_LIMITS.description),
    price,
    ...(price !== offer.price && { priceCheck: "guessed" }),
  };
}

export const titleKey = ({ title }: DraftOffer) => stemsOf(title).join(" ");
export const hasTitle = (offer: DraftOffer) => [...offer.title].length >= 2 && titleKey(offer) !== "";
const isReady = ({ kind }: DraftOffer) => kind !== "digital";

/** Every stated price, then what a model proposed, then spares until there are enough. */
export function chooseOffers({
  stated,
  proposed,
  spare,
}: Record<"stated" | "proposed" | "spare", DraftOffer[]>): DraftOffer[] {
  const offers: DraftOffer[] = [];
  const isFree = (offer: DraftOffer) =>
    hasTitle(offer) && !offers.some((other) => titleKey(other) === titleKey(offer));
  const fill = (candidates: DraftOffer[], count: number) => {
    for (const offer of candidates.map(withinLimits))
      if (offers.length < count && isFree(offer)) offers.push(offer);
  };

  for (const offer of stated.map(withinLimits)) {
    if (offers.some((other) => titleKey(other) === titleKey(offer) && other.price === offer.price)) continue;
    const option = `option ${offers.length + 1}`;
    const title = hasTitle(offer)
      ? `${clip(offer.title, OFFER_LIMITS.title - option.length - 2)}, ${option}`
      : `Order ${option}`;
    offers.push(isFree(offer) ? offer : { ...offer, title });
  }
  // A digital offer is not sold until it has content, so only the owner can ask for one.
  fill(proposed.filter(isReady), OFFER_LIMITS.most);
  fill(
    spare,
    offers.some(isReady)
      ? OFFER_LIMITS.fewest
      : Math.min(Math.max(offers.length + 1, OFFER_LIMITS.fewest), OFFER_LIMITS.most),
  );
  if (offers.some(isReady)) return offers;
  // Five downloads leave no room for anything else, so the owner sends the last one by hand.
  return offers.map((offer, index) =>
    index < offers.length - 1
      ? offer
      : { ...offer, kind: "service", description: "Sent to you after purchase." },
  );
}
