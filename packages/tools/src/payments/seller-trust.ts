import { sourcedTool } from "@awning/catalog";
import { z } from "zod";
import { WebAddress } from "../network/fields.ts";
import { ledger } from "./ledger.ts";

const Warning = z.enum(["not_indexed", "nothing_for_sale", "last_crawl_failed", "payee_changed"]);

export const sellerTrust = sourcedTool({
  slug: "seller-trust",
  name: "Seller's record",
  category: "payments",
  description:
    "Gives what this server's index knows of an x402 seller: since when it is listed, how its last five crawls went, and whether a listing is withheld because its payee changed. It asks the seller nothing, and no warning is no promise of delivery.",
  tags: ["x402", "seller", "trust", "reputation"],
  method: "GET",
  price: "0.002",
  input: z.strictObject({ origin: WebAddress.describe("The seller's host, or any of its URLs") }),
  output: z.object({
    origin: z.string(),
    listedSince: z.string().nullable(),
    listings: z.object({ active: z.number(), quarantined: z.number(), stale: z.number() }),
    crawls: z.object({ good: z.number(), failed: z.number(), lastAt: z.string().nullable() }),
    warnings: z.array(Warning),
  }),
  example: {
    input: { origin: "unknown.example" },
    output: { origin: "https://unknown.example", listedSince: null, warnings: ["not_indexed"] },
  },
  needs: { ledger },
  async handler(input, { ledger }) {
    const { origin } = new URL(input.origin);
    const [seller, groups] = await Promise.all([
      ledger.seller.findUnique({ where: { origin }, select: { outcomes: true, crawledAt: true } }),
      ledger.listing.groupBy({ by: "status", where: { origin }, _count: true, _min: { createdAt: true } }),
    ]);
    const count = (wanted: string) => groups.find(({ status }) => status === wanted)?._count ?? 0;
    const listings = { active: count("active"), quarantined: count("quarantined"), stale: count("stale") };
    const [listedSince = null] = groups.flatMap(({ _min }) => _min.createdAt?.toISOString() ?? []).sort();
    const outcomes = seller?.outcomes ?? [];
    const good = outcomes.filter(Boolean).length;
    const isIndexed = seller !== null || groups.length > 0;
    const applies = {
      not_indexed: !isIndexed,
      nothing_for_sale: isIndexed && listings.active === 0,
      last_crawl_failed: outcomes.at(-1) === false,
      payee_changed: listings.quarantined > 0,
    };
    return {
      origin,
      listedSince,
      listings,
      crawls: { good, failed: outcomes.length - good, lastAt: seller?.crawledAt?.toISOString() ?? null },
      warnings: Warning.options.filter((warning) => applies[warning]),
    };
  },
});
