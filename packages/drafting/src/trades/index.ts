import type { Category } from "@awning/contracts";
import { auto } from "./auto.ts";
import { beauty } from "./beauty.ts";
import { community } from "./community.ts";
import { creative } from "./creative.ts";
import { education } from "./education.ts";
import { events } from "./events.ts";
import { fitness } from "./fitness.ts";
import { food } from "./food.ts";
import { home } from "./home.ts";
import { pets } from "./pets.ts";
import { professional } from "./professional.ts";
import { repair } from "./repair.ts";
import { retail } from "./retail.ts";
import { tech } from "./tech.ts";
import type { Trade } from "./trade.ts";
import { travel } from "./travel.ts";
import { wellness } from "./wellness.ts";

const BY_CATEGORY = {
  food,
  beauty,
  fitness,
  wellness,
  home,
  repair,
  auto,
  pets,
  education,
  creative,
  events,
  travel,
  retail,
  tech,
  professional,
  community,
} satisfies Record<Exclude<Category, "other">, Trade[]>;

export const TRADES = Object.entries(BY_CATEGORY).flatMap(([category, trades]) =>
  trades.map((trade) => ({ ...trade, category: category as Category })),
);
