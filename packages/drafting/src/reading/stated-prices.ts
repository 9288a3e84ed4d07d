import pluralize from "pluralize";
import { anyOf, hasLetters, pattern } from "../text.ts";
import { type Amount, UNITS } from "./amounts.ts";
import { readAction } from "./grammar.ts";
import { withoutRequest } from "./own-words.ts";
import { BUSINESS, ESTABLISHMENT, PRACTITIONER, PRICE_LINKS, WORD_END } from "./vocabulary.ts";

export interface StatedPrice extends Amount {
  /** What the price buys, in the owner's words; empty when they do not say. */
  thing: string;
  /** What it is counted by: "hour", "month", "dozen". */
  unit?: string;
}

const BREAK = /[,;!?()§⌂]|\.(?= |$)| [-–—|/] (?!$)|:(?! ?$)/;
const AND = pattern`(?:^| )(?:and|or|plus|&|y|et|und|e|и)(?: |$)`;
const UNIT = pattern`^ ?(?:(?:/ ?|per |an? |each |every |por |par |pro |al |la |l['’]|в |за )(${UNITS}|day|week|year|hora|heure|stunde|ora|час|mes|mois|monat|mese|mês|месяц)${WORD_END}
  |(?:/ ?|per |an? )((?:half |square )?\p{L}+)|(each|apiece|ea|monthly|hourly|weekly)${WORD_END})`;
const UNIT_NAMES = Object.entries({
  hour: /^(?:hr?|hourly|hora|heure|stunde|ora|час)$/,
  month: /^(?:mo|monthly|m[eê]se?|mois|monat|месяц)$/,
  week: /^(?:wk|weekly)$/,
  person: /^head$/,
  each: /^(?:ea|apiece|piece|item|pop)$/,
});

const LEADING_WORDS = pattern`^(?:(?:${PRICE_LINKS.replace("|", "|also|plus|then|but|so|i'd|i'll|i'm|we'll|will|would|can|could|have|y|et|und|e|и|el|la|le|les|un|una|une|vendo|vendemos|ein|eine|")})(?: |$))+`;
const TRAILING_WORDS = pattern`(?:(?:^| )${PRICE_LINKS}|[:=@~ –—-]|(?<=\P{Script=Latin})[はがを은는]|(?<=\P{Script=Latin})(?:一[杯个份]|每\p{L}))+$`;
const NOT_A_THING = pattern`^$|(?:^| )(?:${BUSINESS}(?<!(?:full|repair|one) service|website|page)|${ESTABLISHMENT}(?<=ery|studio|salon|truck|school|caf[eé]|shop|agency|gym))$
  |^(?:\S+ )?${PRACTITIONER}(?<!burger|sticker|poster|starter|sampler|platter|dinner|order|cover|sweater|banner|water|butter|beginner)$
  |\b${anyOf("think, thinking, guess, people, pay, want, idk, lol, depending, です")}\b|^(?:です|입니다|から|부터|में|है|up|flat|total)`;

/** The name of a thing, from the words beside its price. */
function thingIn(words: string): string {
  const phrase = withoutRequest(words)
    .replace(/^.*\b(?:that|which|who) (?=\p{L}+s )(?!is |costs )|^.*\b(?=(?:selling|offering|sells|offers) )|^.* (?:and|but) (?=(?:i|we) )/iu, "")
    .replace(pattern`^.*\b${ESTABLISHMENT} with `, "")
    .replace(TRAILING_WORDS, "");
  const bare = phrase.replace(LEADING_WORDS, "");
  const isVerb = /^(?:(?:and|also) )?(?:i|we)\b|^(?:sell|offer|make|teach|fix)(?:s|ing)? |^\S+s \S+s$/i.test(phrase) || words.includes(" to ");
  const action = isVerb ? readAction(bare) : undefined;
  const thing = (action?.topic ?? bare).replace(/["“”«»]/g, "").replace(/^(?:run|own|am) an? .*| online$/, "").trim();
  return NOT_A_THING.test(thing) || !hasLetters(thing) || thing.split(" ").length > 9 ? "" : thing;
}

function unitAt(text: string): { unit?: string; rest: string } {
  const match = UNIT.exec(text);
  const written = (match?.[1] ?? match?.[2] ?? match?.[3])?.toLowerCase();
  const unit = UNIT_NAMES.find(([, forms]) => forms.test(written ?? ""))?.[0] ?? written;
  return { unit, rest: text.slice(match?.[0].length) };
}

/** Pairs each amount with the words around its mark: "loaves ¤", "¤ for a loaf", "3 for ¤", "¤ a month". */
export function readStatedPrices(text: string, amounts: Amount[]): StatedPrice[] {
  const [opening = "", ...pieces] = text.split("¤");
  let before = opening;
  return amounts.map((amount, index) => {
    const clauses = before.split(BREAK);
    const [, named = "", count] = /^(.*?)(?:\b(\d+) for )?$/.exec(clauses.at(-1) ?? "") ?? [];
    const { unit, rest } = unitAt(pieces[index] ?? "");
    const [clause = ""] = rest.split(BREAK);
    // Words that run up to the next price belong to it, from the "and" on.
    const leadsOn = clause === rest && index < amounts.length - 1;
    const [following = ""] = leadsOn ? clause.split(AND) : clause.split(/ (?:and|but) (?:i|we) /i);

    let thing = thingIn(named);
    const isDetail = /^ ?for /i.test(following) && !(leadsOn && following === clause);
    const takesFollowing = !thing || isDetail;
    const sequel = takesFollowing ? thingIn(following) : "";
    const isSpoken = /\b(?:i|we|sell|sells|selling)\b/i.test(named);
    if (sequel) thing = thing && !isSpoken ? `${thing} ${following.trim()}` : sequel;
    // "I sell candles in Austin, $20 each".
    if (!thing && (index === 0 || count)) thing = clauses.slice(0, -1).map(thingIn).findLast(Boolean) ?? "";
    before = sequel ? rest.slice(following.length) : rest;

    if (count) return { ...amount, thing: thing ? `${count} ${thing.toLowerCase()}` : `Set of ${count}` };
    if (unit === "each") return { ...amount, thing: / (?:and|of|for) /.test(thing) ? thing : pluralize.singular(thing) };
    return { ...amount, thing, unit };
  });
}
