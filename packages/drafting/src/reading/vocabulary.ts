import { anyOf } from "../text.ts";

/**
 * A sentence is read in passes. Each takes what it understands and leaves a mark, so that the next sees
 * "§ is a bakery ⌂, loaves ¤": § for the name, ⌂ for the place with its preposition, and ¤ for a price.
 */
export const MARKS = /[§⌂¤]/g;

/** `\b` knows only ASCII. */
export const WORD_START = String.raw`(?<![\p{L}\p{N}])`;
export const WORD_END = String.raw`(?![\p{L}\p{N}])`;

/** Nouns that say only that something is a business. */
export const BUSINESS =
  anyOf(`business, company, shop, store, service, side hustle, side business, website, site,
  storefront, brand, startup, thing, page`);

/** Nouns for a kind of business, or for the person who runs one. */
export const ESTABLISHMENT = anyOf(`${BUSINESS}, studio, salon, caf[eé], bar, truck,
  cart, stand, stall, school, agency, firm, practice, clinic, gym, club, farm, orchard, restaurant, kitchen, garage,
  boutique, bank, rescue, shelter, charity, nonprofit, band, spa, parlou?r, hostel, deli,
  diner, bistro, joint, place, center, centre, bakery, brewery, roastery, nursery, pizzeria, taqueria, barbershop,
  bookshop, bookstore, guesthouse, consultancy, laundromat, daycare`);
export const PRACTITIONER =
  anyOf(String.raw`\p{L}+[^aeiouw ]er, \p{L}+[st]or, \p{L}+ist, \p{L}+ician, coach, chef, tech, dj, nanny,
  \p{L}*smith, mechanic, handyman, notary, accountant, consultant, assistant, guide, agent, doula, tailor, lawyer`);

export const SELLING_VERBS =
  "sell, make, bake, offer, provide, serve, do, create, craft, roast, brew, grow, cook, stock";
export const WORKING_VERBS = `teach, tutor, coach, fix, repair, clean, wash, walk, groom, train, mow, paint, build, design,
  write, edit, translate, sharpen, tune, restore, install, deliver, rent, plan, help, print, carve, knit, sew, engrave,
  frame, shovel, remove, haul, cut, shoot, organize, organise, refill, digitize, polish, inspect, assemble, read, give,
  hang, mount, replace, manage, mend, trim, detail, photograph, braid, host`;

/** Words that describe a business without naming it. */
export const DESCRIPTIVE =
  anyOf(`mobile, local, online, small, little, tiny, new, cheap, affordable, private, custom,
  handmade, homemade, home, family, vegan, organic, fresh, professional, freelance, independent, residential,
  commercial, emergency, vintage, artisan, specialty, licensed, certified, wedding, portrait, dog, cat, pet, kids,
  lessons?, class, classes, repairs?, and, &`);

/** What a business is hired for, as opposed to what it sells. */
export const OCCASIONS = String.raw`(?:\p{L}+ )?(?:weddings|birthdays|parties|events|funerals|festivals)`;

/** What joins a thing to its price, in the languages that are read. */
export const PRICE_LINKS =
  anyOf(`for, at, is, are, costs?, costing, goes for, go for, runs?, priced, prices?, pricing,
  rates?, charges?, charging, from, starts?, starting, only, just, about, around, roughly, usually, typically, normally, generally, approx, approximately, currently, like, maybe, say,
  between, each, of, will be, would be, should be, to, a, an, the, and, or, with, it, its, it's, them, they, they're,
  sells? them, sells? it, that, which, i, we, my, our, por, desde, cuesta, cuestan, à, pour, partir, de, dès, für, ab, kostet, kosten, zu, da,
  custa, voor, vanaf, по, за, от, стоит, بسعر, ب, بـ`);
