import { Category, Palette, TEXT_LIMITS } from "@awning/contracts";
import { z } from "zod";
import type { Draft, DraftOffer } from "./draft.ts";
import { ProposedOffer } from "./model-request.ts";
import { paletteProblem } from "./palette.ts";
import { type Amount, toAtomic } from "./reading/amounts.ts";
import { chooseOffers, hasTitle, publicText, titleKey, withinLimits } from "./rules.ts";
import { composeTemplate } from "./template.ts";
import { fold, stemsOf } from "./text.ts";

const MOST_OFFERS_READ = 20;

const textUpTo = (max: number) => z.string().transform((text) => publicText(text, max));

/** A proposal needs a name and a list of offers. Any other part that is wrong gives way to the template's. */
const UsableProposal = z.object({
  name: textUpTo(TEXT_LIMITS.name).refine(Boolean),
  tagline: textUpTo(TEXT_LIMITS.tagline).catch(""),
  description: textUpTo(TEXT_LIMITS.description).catch(""),
  category: Category.optional().catch(undefined),
  city: textUpTo(TEXT_LIMITS.city).catch(""),
  palette: Palette.refine((palette) => !paletteProblem(palette))
    .optional()
    .catch(undefined),
  offers: z.array(z.unknown()),
});

function proposedOffers(candidates: unknown[], amounts: Amount[]): DraftOffer[] {
  const offers = candidates.slice(0, MOST_OFFERS_READ).flatMap((candidate) => {
    const { data } = ProposedOffer.safeParse(candidate);
    if (!data) return [];
    const { priceUsd, ...words } = data;
    return [{ ...words, price: toAtomic(priceUsd), priceCheck: "guessed" as const }];
  });
  // The model repeats 45000 won as 45000, which pairs its words with the owner's price.
  const unconverted = amounts.filter(({ price }) => !offers.some((offer) => offer.price === price));
  return offers
    .map((offer) =>
      withinLimits({
        ...offer,
        price: unconverted.find(({ written }) => written === offer.price)?.price ?? offer.price,
      }),
    )
    .filter(hasTitle);
}

/** Gives each stated price the model's words for it, and returns the model's other offers apart. */
function matchStated(stated: DraftOffer[], proposed: DraftOffer[]) {
  const others = new Set(proposed);
  const matched = stated.map(withinLimits);
  const pending = new Set(matched);
  const sharesWord = (a: DraftOffer, b: DraftOffer) =>
    stemsOf(a.title).some((stem) => stemsOf(b.title).includes(stem));
  // The surest pairs first. A title is enough, since the owner's price replaces the model's.
  const likenesses: Array<(own: DraftOffer, other: DraftOffer) => boolean> = [
    (own, other) => own.price === other.price && titleKey(own) === titleKey(other),
    (own, other) => own.price === other.price && sharesWord(own, other),
    (own, other) => titleKey(own) === titleKey(other),
    (own, other) => own.price === other.price,
  ];
  for (const isLike of likenesses)
    for (const own of pending) {
      const match = [...others].find((other) => isLike(own, other));
      if (!match) continue;
      Object.assign(own, { title: match.title, description: match.description, kind: match.kind });
      others.delete(match);
      pending.delete(own);
    }
  return { stated: matched, proposed: [...others] };
}

/** Holds a model's proposal to the rules. Undefined when it is unusable. */
export function finalizeDraft({
  sentence,
  proposal,
}: {
  sentence: string;
  proposal: unknown;
}): Draft | undefined {
  const { data } = UsableProposal.safeParse(proposal);
  const { draft, stated, spare, amounts, keepsName } = composeTemplate(sentence);
  const proposed = proposedOffers(data?.offers ?? [], amounts);
  if (!data || proposed.length === 0) return undefined;

  const name = keepsName ? draft.name : data.name;
  // Texts written for another name would introduce a shop that does not exist.
  const fitting = (text: string) => (fold(name) === fold(data.name) || !text.includes(data.name) ? text : "");
  const isCityStated = data.city !== "" && fold(sentence).includes(fold(data.city));
  return {
    name,
    tagline: fitting(data.tagline) || draft.tagline,
    description: fitting(data.description) || draft.description,
    category: data.category ?? draft.category,
    city: isCityStated ? data.city : draft.city,
    palette: data.palette ?? draft.palette,
    offers: chooseOffers({ ...matchStated(stated, proposed), spare }),
  };
}
