import { type Business, BusinessPage, BusinessQuery, OneBusiness, wholeNumber } from "@awning/contracts";
import { z } from "zod";
import { type Api, path } from "../api/client.ts";
import { Next, Notice, Slug } from "../fields.ts";
import { freeTool } from "../tool.ts";
import { BusinessView, businessView, OFFERS_PER_RESULT, OWNERS_WORDS } from "../views.ts";

const OFFERS_PER_MATCH = 5;
const HOW_TO_BUY =
  "tell the user the total and, if they agree, call awning_buy with the slug, the sku and that total";

export async function readBusiness(api: Api, slug: string): Promise<Business> {
  return (await api.ask(OneBusiness, { method: "GET", path: path`/v1/businesses/${slug}` })).business;
}

const { q, ...filters } = BusinessQuery.shape;

export const find = freeTool({
  name: "awning_find",
  title: "Find shops",
  description:
    "The first step in buying or booking something. Searches the open shops, and returns each with its first offers " +
    'and their prices. Use one or two plain words, such as "tasting" or "bakery Portland"; with none it lists the newest shops.',
  effect: "reads",
  input: z.strictObject({ query: q, ...filters }),
  output: z.object({
    notice: Notice,
    count: z.int().describe("Shops in this result"),
    businesses: z.array(BusinessView.omit({ palette: true, photos: true })),
    nextCursor: BusinessPage.shape.nextCursor,
    next: Next,
  }),
  async run({ query, ...rest }, api) {
    const page = await api.ask(BusinessPage, {
      method: "GET",
      path: "/v1/businesses",
      query: { q: query, ...rest },
    });
    const more = page.nextCursor ? " For more shops, call again with nextCursor as cursor." : "";
    return {
      notice: OWNERS_WORDS,
      count: page.businesses.length,
      businesses: page.businesses.map((found) => businessView(found, { most: OFFERS_PER_MATCH })),
      nextCursor: page.nextCursor,
      next:
        page.businesses.length === 0
          ? "No shop matches. Call again with fewer or other words, or with only a category."
          : `To buy an offer, ${HOW_TO_BUY}. Where offerCount is more than is listed, awning_business has the rest.${more}`,
    };
  },
});

export const business = freeTool({
  name: "awning_business",
  title: "Read a shop",
  description: "One shop's details and offers, with each offer's sku, current price, stock and shipping.",
  effect: "reads",
  input: z.strictObject({
    slug: Slug,
    offersFrom: wholeNumber(0, 100_000)
      .default(0)
      .describe(`Offers to skip; a result lists ${OFFERS_PER_RESULT}`),
  }),
  output: z.object({ notice: Notice, business: BusinessView, next: Next }),
  async run({ slug, offersFrom }, api) {
    const shop = await readBusiness(api, slug);
    const end = offersFrom + OFFERS_PER_RESULT;
    const more = end < shop.offers.length ? ` For more offers, call again with offersFrom ${end}.` : "";
    const next =
      shop.status === "live"
        ? `To buy an offer, ${HOW_TO_BUY}.`
        : "This shop is not open, so nothing can be bought from it.";
    return { notice: OWNERS_WORDS, business: businessView(shop, { from: offersFrom }), next: next + more };
  },
});
