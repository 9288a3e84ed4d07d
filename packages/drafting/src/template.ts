import { TEXT_LIMITS } from "@awning/contracts";
import type { Draft } from "./draft.ts";
import { PALETTES } from "./palette.ts";
import { properlyCased } from "./reading/own-words.ts";
import { type Reading, readSentence } from "./reading/read-sentence.ts";
import { PRACTITIONER } from "./reading/vocabulary.ts";
import { chooseOffers, publicText } from "./rules.ts";
import { describeShop } from "./template-description.ts";
import { templateOffers } from "./template-offers.ts";
import { capitalize, pattern, stemsOf, titleCase } from "./text.ts";
import { type ShopTrade, tradeFor } from "./trade-for.ts";

function nameOf({ name, owner, city, lead }: Reading, { names: [plain, alone] }: ShopTrade): string {
  // "Vegan Bakery" says more than "Bakery".
  const said = titleCase(lead?.topic ?? "");
  const label = said.replace(/^\S+ /, "") === plain ? said : plain;
  const choices = [name?.text, owner && `${owner}'s ${label}`, city && `${city} ${label}`, alone];
  return choices.map((choice) => publicText(choice ?? "", TEXT_LIMITS.name)).find(Boolean) ?? "My Shop";
}

/** Two or three words, or a short pair. Anything longer is more likely a run-on than a heading. */
const SHORT_TOPIC = /^(?=.{1,40}$)(?:\S+(?: \S+){1,2}|\S+(?: \S+)? and \S+(?: \S+)?)$/;
const SOMEONE = pattern`\b${PRACTITIONER}$`;

/** The trade's line, after the owner's own words for it where they add to the name. */
function taglineOf({ lead, trade }: Reading, name: string, { tagline }: ShopTrade): string {
  const topic = lead?.topic ?? "";
  const known = stemsOf(`${name} ${tagline}`);
  const addsToName = stemsOf(topic).some(
    (stem) => !known.some((other) => other.slice(0, 4) === stem.slice(0, 4)),
  );
  return trade && addsToName && SHORT_TOPIC.test(topic) && !SOMEONE.test(topic)
    ? `${capitalize(properlyCased(topic))}. ${tagline}`
    : tagline;
}

/** The template's draft, with what finalizing a model's proposal needs to know of how it came about. */
export function composeTemplate(sentence: string) {
  const reading = readSentence(sentence);
  const trade = tradeFor(reading);
  const name = nameOf(reading, trade);
  const { stated, spare } = templateOffers(reading, trade);
  const draft: Draft = {
    name,
    tagline: publicText(taglineOf(reading, name, trade), TEXT_LIMITS.tagline) || trade.invitation,
    description: publicText(describeShop(reading, name, trade), TEXT_LIMITS.description),
    category: trade.category,
    city: publicText(reading.city ?? "", TEXT_LIMITS.city) || null,
    palette: { ...PALETTES[trade.palette] },
    offers: chooseOffers({ stated, proposed: [], spare }),
  };
  return { draft, stated, spare, amounts: reading.prices, keepsName: reading.name?.isCertain ?? false };
}

/** A shop from the sentence alone, with no model. */
export function draftFromTemplate(sentence: string): Draft {
  return composeTemplate(sentence).draft;
}
