import { capitalize, pattern } from "../text.ts";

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

/** Mends only words in lower case and the first word, since any other may be a name. */
export function respelled(text: string): string {
  const mend = (words: string) => SLIPS.reduce((mended, { word, slip }) => mended.replace(slip, word), words);
  return mend(text).replace(/^\p{Lu}\p{Ll}+ (?:an? )?(?=\p{Ll})/u, (first) =>
    capitalize(mend(first.toLowerCase())),
  );
}
