import { capitalize, pattern, wordsOf } from "../text.ts";
import { TRADES } from "../trades/index.ts";

/** The slips that owners make most, in words that decide the trade or end up on the page. */
const SLIPS = Object.entries({
  business: "buisness|bussiness|busines(?!s)|bussines(?!s)|buiness",
  restaurant: "resturant|restaraunt|resteraunt|restraunt",
  bookkeeping: "book keeping|bookeeping",
  jewelry: "jewlery|jewelery|jewlry",
  photography: "photograpy|photgraphy|fotography",
  photographer: "photograper|photgrapher",
  professional: "proffes?sional",
  plumber: "plumer",
  plumbing: "pluming",
  cleaning: "cleanning|claening",
  tutoring: "tutering|tuttoring",
  lesson: "leson",
  homemade: "homade|home made",
  handmade: "hand made",
  "we're": "^were(?= an? )",
}).map(([word, slips]) => ({ word, slip: new RegExp(pattern`\b(?:${slips})(?=s?\b)`, "gu") }));

/** A shorter word with a slip in it is too often another word: "painting" and "panting". */
const SHORTEST_GUESSED = 9;
const KEYWORDS = new Set(TRADES.flatMap(({ words, abroad }) => wordsOf(`${words} ${abroad}`)));

/** Each long trade word with an inner letter dropped, doubled or swapped with the next. */
const TRADE_SLIPS = new Map(
  TRADES.flatMap(({ words }) => wordsOf(words))
    .filter((word) => word.length >= SHORTEST_GUESSED)
    .flatMap((word) =>
      [...word.slice(1, -2)].flatMap((letter, index) => {
        const [head, tail] = [word.slice(0, index + 1), word.slice(index + 2)];
        return [tail, letter + letter + tail, tail.charAt(0) + letter + tail.slice(1)].map(
          (end) => [head + end, word] as const,
        );
      }),
    )
    .filter(([slip]) => !KEYWORDS.has(slip)),
);

/** Leaves capitals alone where the owner spells out a name. */
function withTradesMended(text: string): string {
  const words = /\b(?:called|named)\b|["“]/i.test(text) ? /(?<!\p{L})\p{Ll}+/gu : /\p{L}+/gu;
  return text.replace(words, (word) => {
    const mended = TRADE_SLIPS.get(word.toLowerCase());
    return mended ? word.charAt(0) + mended.slice(1) : word;
  });
}

/** Apart from trade words, mends only words in lower case and the first word, since any other may be a name. */
export function respelled(text: string): string {
  const mend = (words: string) => SLIPS.reduce((mended, { word, slip }) => mended.replace(slip, word), words);
  return mend(withTradesMended(text)).replace(/^\p{Lu}\p{Ll}+ (?:an? )?(?=\p{Ll})/u, (first) =>
    capitalize(mend(first.toLowerCase())),
  );
}
