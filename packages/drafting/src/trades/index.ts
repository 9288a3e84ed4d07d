import type { Category } from "@awning/contracts";
import { food } from "./food.ts";
import { beauty } from "./beauty.ts";
import { fitness } from "./fitness.ts";
import { wellness } from "./wellness.ts";
import { home } from "./home.ts";
import { repair } from "./repair.ts";
import { auto } from "./auto.ts";
import { pets } from "./pets.ts";
import { education } from "./education.ts";
import { creative } from "./creative.ts";
import { events } from "./events.ts";
import { travel } from "./travel.ts";
import { retail } from "./retail.ts";
import { tech } from "./tech.ts";
import { professional } from "./professional.ts";
import { community } from "./community.ts";
import type { Trade } from "./trade.ts";

const BY_CATEGORY = { food,beauty,fitness,wellness,home,repair,auto,pets,education,creative,events,travel,retail,tech,professional,community } satisfies Record<Exclude<Category, "other">, Trade[]>;

export const TRADES = Object.entries(BY_CATEGORY).flatMap(([category, trades]) => trades.map((trade) => ({ ...trade, category: category as Category })));
