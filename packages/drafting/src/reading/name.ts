import { anyOf, hasLetters, pattern, titleCase, wordsOf } from "../text.ts";
import { isCity, isUnmistakableCity } from "./cities.ts";
import { NOT_A_PLACE, startsWithTown } from "./city.ts";
import { countTradeWords } from "./trade.ts";
import {
  BUSINESS,
  DESCRIPTIVE,
  ESTABLISHMENT,
  SELLING_VERBS,
  WORD_END,
  WORD_START,
  WORKING_VERBS,
} from "./vocabulary.ts";

export interface GivenName {
  text: string;
  /** False when the words only look like a name, so that a model may know better. */
  isCertain: boolean;
}

/** A name, and the part of the sentence that § replaces. */
type Found = GivenName & { start: number; end: number };

const CALLED =
  anyOf(String.raw`called, named, (?<!my )name is, name:, name it, call it, calling it, call (?:the|my) \p{L}+, known as, under the name,
  llamad[ao], se llama, appelée?, s['’]appelle, nommée?, namens, heißt, chiamat[ao], si chiama, chamad[ao], se chama,
  genaamd, под названием, называется, اسمه, اسمها, باسم`);
const INTRODUCED = pattern`(?:(?:it['’]?s|it is|it will be|we['’]?re|we are|that['’]?s|que|qui|che) )?${WORD_START}${CALLED}:? `;
const QUOTED =
  /["“„«「『]\s?([^"“”«»「」『』]{1,80}?)\s?["”“»」』]|(?<![\p{L}\p{N}])['‘](\S.{0,60}?)['’](?![\p{L}\p{N}])/u;
const INTRODUCED_IN_ASIA =
  /(?:名叫|叫做|叫|店名[是はは]|名前は)([\p{L}\p{N}]{2,12}?)(?=的|です|[,.]|$)|([^\s,.でのは]{2,12})(?:という|이?라는| नाम)/u;

const VERBS = anyOf(`${SELLING_VERBS}, ${WORKING_VERBS}, specialize, specialise, run`);
const IS = `(?:is|are|will be|es|est|ist|è|é) (?:an?|my|our|the|una?|une|eine?|uma?)${WORD_END}`;
const ENDS_NAME = pattern`[,;:!?(¤"]|(?<!\b(?:dr|mr|mrs|ms|st|\p{L}))\.(?= |$)| [-–—] |$| ${anyOf(`in, near, based, located, that, which,
  where, who, with, selling, offering, serving, doing, making, specializing, i, i'm, we, it, it's, is, sells, offers,
  and i, and we, and it, but, because, or something, lol, please, en, em, à, que, qui, в, في`)}${WORD_END}`;

const PROPER = String.raw`(?:(?:Dr|Mr|Mrs|Ms|St)\. )?(?:[ld]['’])?[\p{Lu}\d](?:[\p{L}\p{M}\d'’&+-]|\.(?=\p{L}))*`;
const JOINER = anyOf(
  "&, \\+, and, of, the, for, on, to, by, a, at, n, 'n', de, del, du, des, da, do, di, la, le, los, las, y, e, et, und, am, von, zum",
);
const PROPER_RUN = new RegExp(`^${PROPER}(?: (?:${JOINER} ){0,2}(?!I\\b)${PROPER}){0,6}`, "u");

const NEVER_STARTS_NAME = pattern`^${anyOf(`i, i'm, im, i'd, i've, we, we're, my, our, this, it, it's, there, here, hi, hello, hey,
  ok, okay, so, um, well, please, help, start, starting, open, opening, launch, create, set, need, want, looking, can,
  let's, what, idea, prices?, business, sell, selling, make, making, teach, teaching, offering, una?, une, eine?, uma?, je, ich,
  soy, tengo, vendo, quiero, sou, faço, hago, doy, wir, nous, ho, я`)}${WORD_END}`;
/** "A bakery", but not "A Cut Above". */
const ARTICLE = new RegExp(String.raw`^[Aa][Nn]?(?! \p{Lu})${WORD_END}`, "u");
const COMMON_POSSESSIVE = pattern`^${anyOf("it, let, that, there, here, what, he, she, who, men, women, children, kid, people, farmer, beginner, today, everyone, driver, valentine, mother, father, year")}['’]s`;
const GENERIC_WORD = pattern`^(?:${DESCRIPTIVE}|${ESTABLISHMENT}s?)$`;

function nameAt(start: number, text: string, isCertain = true): Found {
  return { text, isCertain, start, end: start + text.length };
}

/** The words at the start of a text that could be a name. */
function leadingName(text: string): string {
  const phrase = text.slice(0, ENDS_NAME.exec(text)?.index).trim();
  // In "Da Gino a Napoli", the "a" is Italian for "in".
  const [located, town = ""] = / a (\p{Lu}\p{L}+)$/u.exec(phrase) ?? [];
  if (located && isCity(town)) return phrase.slice(0, -located.length);
  const proper = PROPER_RUN.exec(phrase)?.[0];
  if (!proper)
    return phrase
      .replace(/ (?:for|from|at) .*/, "")
      .split(" ")
      .slice(0, 6)
      .join(" ");
  // "Paws in Motion in Denver": a place comes last.
  const [motto, word = ""] = /^ in (\p{Lu}\p{L}+)(?=,? in )/u.exec(text.slice(proper.length)) ?? [];
  if (motto && !isCity(word)) return proper + motto;
  const isOneWordMore =
    phrase.split(" ").length === proper.split(" ").length + 1 && text[phrase.length + 1] !== "¤";
  return isOneWordMore ? phrase : proper;
}

/** Whether words say what the business is, and nothing else: "mobile dog grooming", "Austin bakery". */
function isDescription(words: string): boolean {
  const particular = words.split(" ").filter((word) => !GENERIC_WORD.test(word) || countTradeWords(word) > 0);
  const others = particular.filter((word) => !isUnmistakableCity(word));
  return others.length <= countTradeWords(words);
}

function introduced(text: string): Found | undefined {
  const match = INTRODUCED.exec(text);
  if (!match) return undefined;
  const at = match.index + match[0].length;
  const inQuotes = QUOTED.exec(text.slice(at));
  if (inQuotes?.index === 0)
    return { ...nameAt(match.index, inQuotes[1] ?? inQuotes[2] ?? ""), end: at + inQuotes[0].length };
  return { ...nameAt(at, leadingName(text.slice(at))), start: match.index };
}

function byPattern(expression: RegExp) {
  return (text: string): Found | undefined => {
    const match = expression.exec(text);
    if (!match) return undefined;
    const end = match.index + match[0].length;
    // In `a car wash, "The Works" for $30`, the quotes name an offer.
    if (match.index > 0 && /^ (?:\p{L}+ ){0,2}¤/u.test(text.slice(end))) return undefined;
    return { ...nameAt(match.index, match[1] ?? match[2] ?? ""), end };
  };
}

/** "Crumb is a …", "Crumb sells …", "Crumb: …", "Blue Door Bakery in …". */
function leading(text: string): Found | undefined {
  if (NEVER_STARTS_NAME.test(text) || ARTICLE.test(text) || startsWithTown(text)) return undefined;
  const [, head = "", tail = ""] =
    pattern`^([^,:;¤]{1,60}?)( in \p{L}+(?: \p{L}+)?)? (?:${IS}|(?:sells|offers|makes|serves|provides) )`.exec(
      text,
    ) ?? [];
  // "Crumb in Austin is …" ends with a place, and "Paws in Motion is …" does not.
  const subject = isCity(tail.replace(" in ", "")) || countTradeWords(head) > 0 ? head : head + tail;
  if (subject && subject.split(" ").length <= 6 && !/ (?:that|which|who|and)$|\. \p{L}+ /u.test(subject))
    return nameAt(0, subject);

  const words = leadingName(text);
  const after = text.slice(words.length);
  const proper = PROPER_RUN.exec(words)?.[0] ?? "";
  const isCapitalized = / \S*\p{Lu}|\p{Ll}\p{Lu}/u.test(proper);
  if (/^:? (?:\p{L}+ ){0,1}¤/u.test(after) && !/^:/.test(after) && !isCapitalized) return undefined;
  if (isUnmistakableCity(isCapitalized ? proper : words)) return undefined;
  if (isDescription(words))
    return isCapitalized && wordsOf(words).length > 1 ? nameAt(0, words, false) : undefined;
  if (isCapitalized) return nameAt(0, proper);
  if (
    words.split(" ").length > 4 ||
    pattern`^${VERBS}(?:ing)? `.test(words) ||
    pattern` ${BUSINESS}$`.test(words)
  )
    return undefined;
  if (/^(?::| [-–—] |, an? )/.test(after) && !/^: ¤/.test(after)) return nameAt(0, words);
  const [first = "", ...others] = words.split(" ");
  // "joes pizza", "sunrise yoga studio": a word of the owner's own, then the trade.
  const looksNamed =
    others.length > 0 &&
    !GENERIC_WORD.test(first) &&
    /^\p{Script=Latin}+$/u.test(first) &&
    (/[^su]s$/.test(first) || pattern` ${ESTABLISHMENT}$`.test(words)) &&
    countTradeWords(others.join(" ")) > 0 &&
    countTradeWords(first) === 0;
  return looksNamed ? nameAt(0, words, false) : undefined;
}

const OWNING = pattern`\b(?:run|own|open|opening|start|starting|launch|we are|we're|this is|welcome to|(?:${BUSINESS}) (?:for|is)|my (?:\p{L}+ ){0,2}${ESTABLISHMENT}(?: is)?,?|${ESTABLISHMENT}) (?=(\p{L}))`;

/** "I run Blue Door Bakery", "my shop, Crumb,". */
function owned(text: string): Found | undefined {
  const match = text.matchAll(new RegExp(OWNING, "giu")).find(([, initial = ""]) => /\p{Lu}/u.test(initial));
  if (!match) return undefined;
  const at = match.index + match[0].length;
  const words = PROPER_RUN.exec(leadingName(text.slice(at)))?.[0] ?? "";
  return isDescription(words) || startsWithTown(text.slice(at)) || /\p{Lu}{4}/u.test(match[0])
    ? undefined
    : nameAt(at, words, words.includes(" "));
}

/** "Salon de coiffure Chez Amélie à Lyon": the trade in lower case, then capitals, then a place or a pause. */
function afterTrade(text: string): Found | undefined {
  const trade = /^\p{L}\p{Ll}*(?: \p{Ll}+){0,3} (?=\p{Lu})/u.exec(text)?.[0] ?? "";
  const endsInTrade = countTradeWords(trade) > countTradeWords(trade.replace(/\S+ $/, ""));
  const rest = text.slice(trade.length);
  const words = PROPER_RUN.exec(leadingName(rest))?.[0] ?? "";
  const isClosed = (words.includes(" ") ? /^(?:[,.:]|$| (?:in|à|a|en|em) )/ : /^ (?:in|à|a|en|em) /).test(
    rest.slice(words.length),
  );
  const isOther = isCity(words) || startsWithTown(rest) || NOT_A_PLACE.test(words) || isDescription(words);
  return endsInTrade && isClosed && !isOther && !/^(?:i|we) /i.test(trade)
    ? nameAt(trade.length, words, false)
    : undefined;
}

function possessive(text: string): Found | undefined {
  const start = /(?<=^|\b(?:open|start|run|own|launch|for|is|up) )\p{L}+['’]s(?!\p{L})/iu.exec(text)?.index;
  if (start === undefined || COMMON_POSSESSIVE.test(text.slice(start))) return undefined;
  const phrase = text.slice(start, start + (ENDS_NAME.exec(text.slice(start))?.index ?? 0)).trim();
  const name = leadingName(text.slice(start));
  return nameAt(
    start,
    name.includes(" ")
      ? name
      : phrase
          .split(" ")
          .slice(0, 4)
          .join(" ")
          .replace(/ (?:for|from|at)\b.*/, ""),
  );
}

/** Finds the name that the owner gave, and leaves § in its place. */
export function readName(text: string): { name?: GivenName; rest: string } {
  for (const find of [
    introduced,
    byPattern(QUOTED),
    byPattern(INTRODUCED_IN_ASIA),
    possessive,
    leading,
    owned,
    afterTrade,
  ]) {
    const found = find(text);
    if (!found || found.text.includes("¤") || !(hasLetters(found.text) || /\d/.test(found.text))) continue;
    const spelled = found.text.replace(/[, ]+$|(?<!\b(?:Co|Inc|Ltd|Bros))\.$/, "");
    // Capitals of the owner's own are kept. With none, the owner was only typing fast.
    const isLazy =
      spelled === spelled.toLowerCase()
        ? !/(?<!^)(?!I\b)\p{Lu}/u.test(text) || find !== introduced
        : find === possessive;
    return {
      name: { text: isLazy ? titleCase(spelled) : spelled, isCertain: found.isCertain },
      rest: `${text.slice(0, found.start)}§${text.slice(found.end)}`,
    };
  }
  return { rest: text };
}

/** In "im maria i clean houses" a name stands where "im retired" has a state. */
const LOWER_CASE_NAME =
  String.raw`(?!${DESCRIPTIVE} |${anyOf("here, back, sure, good, broke, single, old, young, free, ready, sorry, glad, happy, busy, handy, crafty, creative, pregnant, deaf, blind")}\b)
  \p{L}{3,}(?<!\p{L}{3}ed|ing|ish|ese|[ci]an|ist)(?:,? and|[,.])? i(?:['’]?m)? `.replace(/\n */, "");

const INTRODUCTION = pattern`\b(?:my name is |my name's |me llamo |je m'appelle |(?:i['’]?m|i am) (?=${LOWER_CASE_NAME}))(\p{L}+)`;
const CAPITALIZED_INTRODUCTION = /\b(?:[Ii]['’]?m|[Ii] am) (\p{Lu}\p{Ll}+)(?=,|\.| and | from | [Ii] )/u;
const SURNAME = /^(?: \p{Lu}\p{Ll}+)?(?: and)?/u;

/** The owner's first name, from "I'm Maria" or "my name is maria". */
export function readOwner(text: string): { owner?: string; rest: string } {
  const match = INTRODUCTION.exec(text) ?? CAPITALIZED_INTRODUCTION.exec(text);
  if (!match?.[1]) return { rest: text };
  const after = text.slice(match.index + match[0].length).replace(SURNAME, "");
  return { owner: titleCase(match[1]), rest: `${text.slice(0, match.index)};${after}` };
}
