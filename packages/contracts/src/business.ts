import { z } from "zod";
import { Category } from "./category.ts";
import { optional, pageQuery, Timestamp, text, wholeNumber } from "./fields.ts";
import { Offer } from "./offer.ts";

const Colour = z.string().regex(/^#[0-9a-fA-F]{6}$/, "must be a colour such as #1d4e89");

export const Palette = z
  .object({ primary: Colour, accent: Colour, ink: Colour, paper: Colour })
  .meta({ id: "Palette" });
export type Palette = z.infer<typeof Palette>;

/** The most characters in each of a shop's texts. */
export const TEXT_LIMITS = { name: 60, tagline: 100, description: 600, city: 60 } as const;

export const Business = z
  .object({
    slug: z.string(),
    name: z.string(),
    tagline: z.string(),
    description: z.string(),
    category: Category,
    city: z.string().nullable(),
    palette: Palette,
    url: z.url(),
    domain: z.string().nullable(),
    phone: z.string().nullable(),
    status: z.enum(["draft", "live", "suspended", "closed"]),
    package: z.enum(["free", "pro"]),
    payTo: z.string(),
    openedAt: Timestamp.nullable(),
    salesCount: z.int(),
    offers: z.array(Offer),
    photos: z.array(z.object({ url: z.url(), alt: z.string(), width: z.int(), height: z.int() })),
  })
  .meta({ id: "Business" });
export type Business = z.infer<typeof Business>;

export const OneBusiness = z.object({ business: Business });

export const BusinessQuery = z.object({
  q: optional(text(1, 200)).describe("Words to find in a shop's name, text, city or offers"),
  category: optional(Category),
  ...pageQuery({ usual: 20, most: 100 }),
});
export type BusinessQuery = z.output<typeof BusinessQuery>;

export const BusinessPage = z.object({ businesses: z.array(Business), nextCursor: z.string().nullable() });
export type BusinessPage = z.infer<typeof BusinessPage>;

export const OwnerToken = z.object({ ownerToken: z.string() });

export const LiveQuery = z.object({ limit: wholeNumber(1, 200).default(50) });

export const LiveEvent = z
  .object({
    type: z.enum(["opened", "order", "call"]),
    at: Timestamp,
    slug: z.string(),
    name: z.string(),
    amountUsd: z.number().optional(),
    tx: z.string().optional(),
  })
  .meta({ id: "LiveEvent" });
export type LiveEvent = z.infer<typeof LiveEvent>;

export const LiveEvents = z.object({ events: z.array(LiveEvent) });
