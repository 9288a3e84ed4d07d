const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** Lone surrogates, and invisible characters other than the joiners that Persian, Hindi and emoji need. */
const INVISIBLE = /\p{Cs}|[^\P{Cf}\u200c\u200d]/gu;

const MINOR_WORDS = new Set(
  "a an and at by da de del der des di do du e el en et for in la le of on or the to und upon von with y".split(
    " ",
  ),
);

/** One line of storable text, in composed form. */
export function tidy(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize("NFC");
}

/** At most `max` UTF-16 units, cut after a sentence, else between words, else between graphemes. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  const head = text.slice(0, graphemes.segment(text).containing(max)?.index);
  const sentenceEnd = text.slice(0, head.length + 1).lastIndexOf(". ");
  if (sentenceEnd > max / 2) return head.slice(0, sentenceEnd + 1);
  const wordEnd = text.lastIndexOf(" ", head.length);
  const cut = wordEnd > max / 2 ? head.slice(0, wordEnd) : head;
  return cut.replace(/(?: (?:an?|and|or|the|of|for|with|to|in))*[ ,;:&(–—-]*$/, "");
}

/** For comparing: lower case, without the accents of Latin, Greek and Cyrillic letters. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

export function wordsOf(text: string): string[] {
  return (
    fold(text)
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** A list written as one string, with commas between its members. */
export function listOf(commaSeparated: string): string[] {
  return commaSeparated.split(",").map((member) => member.trim());
}

export function hasLetters(text: string): boolean {
  return /\p{L}/u.test(text);
}

/** Raises the first letter, unless the word has capitals of its own, like "iPhone". */
export function capitalize(text: string): string {
  return text.replace(/^\p{Ll}(?!\p{Ll}?\p{Lu})/u, (letter) => letter.toUpperCase());
}

export function lowerFirst(text: string): string {
  return text.replace(/^\p{Lu}(?=\p{Ll}| )/u, (letter) => letter.toLowerCase());
}

export function titleCase(text: string): string {
  return text
    .split(" ")
    .map((word, index) =>
      index > 0 && MINOR_WORDS.has(word) ? word : word.split("-").map(capitalize).join("-"),
    )
    .join(" ");
}

/** Words with the ending of a plural removed: crude, but the same for a keyword and for the text it is sought in. */
export function stemsOf(text: string): string[] {
  return wordsOf(text).map((word) => word.replace(/(?<=...)(?:ies|ie|ys?|es|e|(?<!s)s)$/, ""));
}

/** A pattern for any one of a list of phrases, which may be patterns themselves. The longest is tried first. */
export function anyOf(commaSeparated: string): string {
  return `(?:${listOf(commaSeparated)
    .sort((a, b) => b.length - a.length)
    .join("|")})`;
}

/**
 * A regular expression that ignores case, written as a template so that it can be built from parts.
 * Use no modifier groups in it: once a process has compiled many expressions, V8 gets their scope wrong.
 */
export function pattern(source: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(source, ...parts).replace(/\n */g, ""), "iu");
}
