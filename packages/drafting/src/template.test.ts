import { readFileSync } from "node:fs";
import { Category, formatUsd, MAX_OFFER_PRICE, TEXT_LIMITS, text } from "@awning/contracts";
import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import {
  draftFromTemplate,
  finalizeDraft,
  modelRequest,
  paletteProblem,
  screenName,
  screenText,
  simulatedProposal,
} from "./index.ts";
import { listOf } from "./text.ts";
import { TRADES } from "./trades/index.ts";

/** Blocks of a sentence and the shop that it gives. */
const examples = readFileSync(new URL("template-examples.txt", import.meta.url), "utf8")
  .trim()
  .split("\n\n")
  .map((block) => block.split("\n"));

const linesOf = ({ name, city, category, tagline, description, offers }) => [
  [name, city ?? "-", category, tagline].join(" | "),
  description,
  offers
    .map(({ title, price, kind, priceCheck }) => [title, formatUsd(price), kind, priceCheck].join(" ").trim())
    .join(" | "),
];

function expectWithinRules(draft) {
  const expectText = (value, min, max) => {
    expect(text(min, max).parse(value)).toBe(value);
    expect(value.length).toBeLessThanOrEqual(max);
  };
  for (const field of ["name", "tagline", "description"]) expectText(draft[field], 1, TEXT_LIMITS[field]);
  if (draft.city !== null) expectText(draft.city, 1, TEXT_LIMITS.city);
  expect(Category.options).toContain(draft.category);
  expect(paletteProblem(draft.palette)).toBeUndefined();
  expect([3, 4, 5]).toContain(draft.offers.length);
  expect(new Set(draft.offers.map(({ title }) => title.toLowerCase())).size).toBe(draft.offers.length);
  expect(draft.offers.some(({ kind }) => kind !== "digital")).toBe(true);
  for (const { title, description, price } of draft.offers) {
    expectText(title, 2, 60);
    expectText(description, 0, 200);
    expect(price >= 1_000_000n && price <= MAX_OFFER_PRICE && price % 10_000n === 0n).toBe(true);
  }
}

function expectHonestShop(sentence) {
  const draft = draftFromTemplate(sentence);
  expectWithinRules(draft);
  expect(finalizeDraft({ sentence, proposal: simulatedProposal(modelRequest(sentence).user) })).toEqual(
    draft,
  );
  expect(linesOf(draft).join()).not.toMatch(/[§⌂¤{}@]|undefined/);
  const texts = [
    sentence,
    draft.tagline,
    draft.description,
    ...draft.offers.map(({ title, description }) => `${title} ${description}`),
  ];
  expect([screenName(draft.name), ...texts.map(screenText)].filter(Boolean)).toEqual([]);
  return draft;
}

test.each(examples.map(([sentence, ...lines]) => [sentence, lines]))("%s", (sentence, lines) => {
  expect(linesOf(expectHonestShop(sentence))).toEqual(lines);
});

test("every keyword leads to its own trade, and every trade gives a shop", () => {
  const astray = TRADES.flatMap(({ words, abroad, invitation }) => {
    const keywords = listOf(`${words}, ${abroad}`).filter((keyword) => !keyword.includes("{"));
    expectHonestShop(keywords[0] ?? "");
    return keywords.filter(
      (keyword) =>
        !draftFromTemplate(keyword)
          .description.replace(/\bme\b/g, "us")
          .replace(/\bI\b/g, "we")
          .endsWith(invitation),
    );
  });
  expect(astray).toEqual([]);
});

const shuffledWords = fc.array(fc.constantFrom(...examples.flatMap(([sentence]) => sentence.split(" "))), {
  maxLength: 90,
  size: "max",
});
const sentences = fc
  .oneof(
    fc.string({ unit: "binary", maxLength: 600, size: "max" }),
    fc.string({ maxLength: 600, size: "max" }),
    shuffledWords.map((words) => words.join(" ")),
    fc.string({ minLength: 1, maxLength: 4 }).map((piece) => piece.repeat(600)),
  )
  .map((sentence) => sentence.slice(0, 600));

test("any sentence gives a draft within the rules", async () => {
  await fc.assert(
    fc.property(sentences, (sentence) => expectWithinRules(draftFromTemplate(sentence))),
    { seed: 1, numRuns: 400 },
  );
});

test("any proposal is unusable, or gives a draft within the rules that has every stated price", async () => {
  const words = fc.oneof(sentences, fc.string({ unit: "grapheme" }));
  const offer = fc.record({
    title: words,
    description: words,
    kind: fc.constantFrom("product", "digital", "api"),
    priceUsd: fc.double(),
  });
  const anything = fc.oneof(words, fc.jsonValue());
  const shaped = fc.record({
    name: words,
    tagline: anything,
    description: anything,
    category: anything,
    city: anything,
    palette: anything,
    offers: fc.array(offer),
  });
  const holds = (sentence, proposal) => {
    const draft = finalizeDraft({ sentence, proposal });
    if (!draft) return;
    expectWithinRules(draft);
    const stated = ({ offers }) =>
      new Set(offers.filter(({ priceCheck }) => priceCheck !== "guessed").map(({ price }) => price));
    expect(stated(draft)).toEqual(stated(draftFromTemplate(sentence)));
  };
  await fc.assert(fc.property(sentences, fc.oneof({ weight: 3, arbitrary: shaped }, fc.jsonValue()), holds), {
    seed: 1,
    numRuns: 200,
  });
});
