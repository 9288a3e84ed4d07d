import { withPronoun } from "./reading/grammar.ts";
import { properlyCased } from "./reading/own-words.ts";
import type { Reading } from "./reading/read-sentence.ts";
import { countTradeWords } from "./reading/trade.ts";
import { OCCASIONS, PRACTITIONER } from "./reading/vocabulary.ts";
import { capitalize, pattern, stemsOf } from "./text.ts";
import type { ShopTrade } from "./trade-for.ts";

/** "is a plumber" says no more than the trade's own words, and reads worse. */
const BARE = pattern`^§ (?:is an? ${PRACTITIONER}|offers \S+)(?: ⌂)?$`;
const PERSON = pattern`^§ is an? (?:\S+ ){0,3}?${PRACTITIONER}(?:$| (?:⌂|for|from|who|online))`;

/** A DJ does not offer weddings, but plays at them. */
const HIRED_FOR = pattern`^§ offers (?=${OCCASIONS}(?:,| and | & | ⌂|$))`;

function openingOf({ lead, trade, name: given }: Reading, name: string, { does }: ShopTrade): string {
  const own = trade ? lead?.text.replace(HIRED_FOR, `§ ${does.replace(/ for .*/, "")} for `) : lead?.text;
  const said = own && !(trade && BARE.test(own)) ? own : `§ ${does}`;
  if (!said.startsWith("§")) return said;
  if (/\bmy\b/.test(said)) return withPronoun("I", said);
  // A made-up name only repeats the trade, so it is no subject for a sentence about the trade.
  if (!given) return withPronoun(PERSON.test(said) ? "I" : "We", said);
  const repeatsName = stemsOf(said.replace(/^§ \S+(?: an?\b)?/, "")).every((stem) =>
    stemsOf(name).includes(stem),
  );
  return repeatsName ? "Welcome to §" : said;
}

/** What the business is and where, what else the owner said, and an invitation to order. */
export function describeShop(reading: Reading, name: string, trade: ShopTrade): string {
  const { facts, city, where } = reading;
  const opening = openingOf(reading, name, trade);
  // A stock opening adds nothing when there is no trade, or when the owner's first fact names it.
  const [fact] = facts;
  const startsWithFact = fact && !reading.lead && (!reading.trade || countTradeWords(fact) > 0);
  const sentences = startsWithFact ? [...facts] : [opening, ...facts];
  if (city && !sentences.some((sentence) => sentence.includes("⌂"))) {
    if (/,| (?:that|which|who|with|in|from) /.test(opening)) sentences.push("Based ⌂");
    else sentences[0] = `${sentences[0]} ⌂`;
  }
  const told = sentences.map((sentence) => `${capitalize(properlyCased(sentence))}.`).join(" ");
  // An owner who says "I" is not made to say "we".
  const isOnePerson = /\bI\b/.test(told) && !/\bwe\b/i.test(told);
  const invitation = isOnePerson
    ? trade.invitation.replace(/\bus\b/g, "me").replace(/\bwe\b/g, "I")
    : trade.invitation;
  return `${told.replace(/[§⌂]/g, (mark) => (mark === "§" ? name : where)).replaceAll("..", ".")} ${invitation}`;
}
