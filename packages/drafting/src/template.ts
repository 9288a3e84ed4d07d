import { centsToAtomic, TEXT_LIMITS } from "@awning/contracts";
import type { Draft } from "./draft.ts";
import { PALETTES } from "./palette.ts";
import { clip, tidy, titleCase } from "./text.ts";

/** A shop from the sentence alone, with no model. */
export function draftFromTemplate(sentence: string): Draft {
  const opening = tidy(sentence).split(/ (?:is|in) |[,:.]/)[0] ?? "";
  return {
    name: clip(titleCase(opening), TEXT_LIMITS.name) || "My Shop",
    tagline: "Tell us what you need.",
    description: clip(tidy(sentence), TEXT_LIMITS.description),
    category: "other",
    city: null,
    palette: PALETTES.lagoon,
    offers: [25, 50, 100].map((dollars) => ({
      title: `$${dollars} gift voucher`,
      description: "To spend on anything we offer.",
      kind: "service",
      price: centsToAtomic(dollars * 100),
      priceCheck: "guessed",
    })),
  };
}
