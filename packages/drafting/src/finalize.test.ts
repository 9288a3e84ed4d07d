import { numberUsd } from "@awning/contracts";
import { expect, test } from "@jest/globals";
import { draftFromTemplate, finalizeDraft, paletteProblem } from "./index.ts";

const sentence = "Crumb is a bakery in Austin, sourdough $9, croissants €3,50";
const template = draftFromTemplate(sentence);
const offer = (title, priceUsd, more) => ({ title, description: "", kind: "product", priceUsd, ...more });
const proposal = {
  name: "Crumb",
  tagline: "Bread worth the walk.",
  description: "Crumb bakes in Austin.",
  category: "food",
  city: "Austin",
  palette: { primary: "#112233", accent: "#ffcc00", ink: "#000000", paper: "#ffffff" },
  offers: [offer("Country sourdough", 9), offer("Butter croissant", 3.5), offer("Rye", 7.006)],
};
const finalize = (changes, said = sentence) =>
  finalizeDraft({ sentence: said, proposal: { ...proposal, ...changes } });
const offersOf = (draft) =>
  draft.offers.map(({ title, price, priceCheck }) => [title, numberUsd(price), priceCheck]);

test("a good proposal keeps its words, and the rules mark its prices", () => {
  const draft = finalize({});
  expect(draft).toMatchObject({
    tagline: proposal.tagline,
    description: proposal.description,
    palette: proposal.palette,
  });
  expect(offersOf(draft)).toEqual([
    ["Country sourdough", 9, undefined],
    ["Butter croissant", 3.5, "other_currency"],
    ["Rye", 7.01, "guessed"],
  ]);
});

test("stated prices come back when the model changes or drops them", () => {
  const offers = [
    offer("Sourdough", 12),
    offer("Rye", 0.2),
    offer("RYE", 5),
    offer("Oven", 1e300),
    offer("Bun", 2, { priceCheck: null }),
    offer("Tart", 4),
  ];
  expect(offersOf(finalize({ offers }))).toEqual([
    ["Sourdough", 9, undefined],
    ["Croissants", 3.5, "other_currency"],
    ["Rye", 1, "guessed"],
    ["Oven", 10_000, "guessed"],
    ["Bun", 2, "guessed"],
  ]);
});

test("the owner's name is kept, without texts written for another", () => {
  const draft = finalize({ name: "Loafers", description: "Loafers bakes in Austin." });
  expect(draft).toMatchObject({ name: "Crumb", description: template.description });
  expect(finalize({ name: "Loafers" }, "a bakery").name).toBe("Loafers");
});

test("a wrong category, a faint palette and an invented city give way to the template's", () => {
  const palette = { ...proposal.palette, ink: "#777777" };
  expect(paletteProblem(palette)).toMatch(/ink on paper is 4.47:1.*7:1/);
  expect(paletteProblem({ ...proposal.palette, primary: "#ffcc00" })).toMatch(/paper on primary.*3:1/);
  expect(finalize({ category: "bread", palette, city: "Paris" })).toMatchObject({
    category: "food",
    palette: template.palette,
    city: "Austin",
  });
});

test("texts are cleaned, lose their contacts and are cut between graphemes", () => {
  const family = "👨‍👩‍👧";
  const draft = finalize({
    tagline: family.repeat(20),
    description: "Good\u0000\ud800 bread. Call 512-555-0100. Write to a@b.co! Come by.",
  });
  expect(draft).toMatchObject({ tagline: family.repeat(12), description: "Good bread. Come by." });
});

test("a shop of downloads still has something to buy at once", () => {
  const offers = [offer("Ebook", 12, { kind: "digital" }), offer("Sequel", 15, { kind: "digital" })];
  const kinds = finalize({ offers }, "I sell an ebook for $12").offers.map(({ kind }) => kind);
  expect(kinds).toEqual(["digital", "service", "service"]);
  expect(draftFromTemplate("ebook $1, pdf $2, template $3, preset $4, font $5").offers.at(-1).kind).toBe(
    "service",
  );
});

test.each(
  [null, "text", [], {}, { ...proposal, name: " " }, { ...proposal, offers: [{ title: 7 }] }].map((value) => [
    value,
  ]),
)("%j is unusable", (unusable) => expect(finalizeDraft({ sentence, proposal: unusable })).toBeUndefined());

test("a model's words for a price in won go with the rough dollar price", () => {
  const offers = [{ title: "Gel nails", description: "", kind: "booking", priceUsd: 45000 }];
  const draft = finalizeDraft({ sentence: "네일샵, 젤네일 45000원", proposal: { name: "Nails", offers } });
  expect(draft.offers[0]).toMatchObject({
    title: "Gel nails",
    price: 32_000_000n,
    priceCheck: "other_currency",
  });
  expect(draft.offers.filter(({ price }) => price > 1_000_000_000n)).toEqual([]);
});
