// Which names are free, and at what price.
import type { State } from "../state.ts";

/** Cents for the first year, and for each later one. */
const PRICES = new Map<string, [number, number]>([
  ["com", [1108, 1108]],
  ["net", [1252, 1252]],
  ["org", [688, 1074]],
  ["co", [958, 2703]],
  ["shop", [206, 3141]],
  ["store", [257, 4377]],
  ["studio", [1184, 3244]],
  ["xyz", [204, 1298]],
  ["app", [1081, 1493]],
  ["dev", [1081, 1287]],
  ["io", [2812, 5180]],
  ["ai", [8270, 8270]],
]);
const USUAL_PRICES: [number, number] = [1499, 2499];
const PREMIUM_PRICES: [number, number] = [250_000, 250_000];

const TAKEN = new Set(
  `amazon apple awning bakery barber books bread cafe coffee design example facebook fitness flowers google
   microsoft music nike photo pizza plumber porkbun salon shop starbucks store studio tacos yoga`.split(
    /\s+/,
  ),
);

const REGISTRABLE = /^([a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?)\.((?:com?\.)?[a-z]{2,24})$/;

export interface Listing {
  available: boolean;
  premium: boolean;
  /** The cost of the shortest registration. */
  cents: number;
  years: number;
  renewalCents: number;
}

/** Undefined for a name that nobody could register. */
export function listingOf(state: State, domain: string): Listing | undefined {
  const [, label, ending] = REGISTRABLE.exec(domain) ?? [];
  if (!label || !ending) return undefined;
  const facts = state.world.find((known) => known.domain === domain);
  const premium = label.length <= 3;
  const [yearCents, renewalCents] = premium ? PREMIUM_PRICES : (PRICES.get(ending) ?? USUAL_PRICES);
  const years = ending === "ai" ? 2 : 1;
  return {
    available: !(facts?.taken ?? TAKEN.has(label)) && !state.domains.some((owned) => owned.domain === domain),
    premium,
    cents: (facts?.cents ?? yearCents) * years,
    years,
    renewalCents,
  };
}

export function checkAnswer({ available, premium, cents, years, renewalCents }: Listing) {
  const flag = (on: boolean) => (on ? "yes" : "no");
  const dollars = (amount: number) => (amount / 100).toFixed(2);
  const later = { price: dollars(renewalCents), regularPrice: dollars(renewalCents) };
  return {
    avail: flag(available),
    type: "registration",
    price: dollars(cents / years),
    regularPrice: later.price,
    firstYearPromo: flag(cents / years < renewalCents),
    premium: flag(premium),
    minDuration: years,
    additional: { renewal: { type: "renewal", ...later }, transfer: { type: "transfer", ...later } },
  };
}
