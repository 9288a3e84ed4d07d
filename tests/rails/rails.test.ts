// Every local rail, on one stack. Polygon's facilitators are two proxies in front of Awning's own.

import { afterAll, afterEach, beforeAll, beforeEach, describe, expect } from "@jest/globals";
import { eventually, startProxy, usd, useAwning } from "../support/index.ts";
import { TOOLS } from "../ways/goods.ts";
import { moneyRules } from "../ways/money-rules.ts";
import { algorandTests } from "./algorand.ts";
import { fallbackTests } from "./fallback.ts";
import { optInTests } from "./opt-in.ts";
import { onPolygonPayer } from "./polygon.ts";
import { settingsTests } from "./settings.ts";
import { solanaTests } from "./solana.ts";
import { stellarTests } from "./stellar.ts";
import { tempoTests } from "./tempo.ts";
import { togetherTests } from "./together.ts";

const [first, second] = await Promise.all([startProxy(), startProxy()]);
const awning = useAwning({
  env: {
    // Fewer start sooner, for work on one rail.
    AWNING_RAILS: process.env.TEST_RAILS ?? "all",
    AWNING_OTHER_FACILITATORS: `first=${first.url},second=${second.url}`,
    AWNING_RAIL_FACILITATORS: "polygon=first>second",
    AWNING_RAIL_PREMIUMS: "polygon=0.002",
  },
});

const allRailsQuoted = () =>
  eventually(async () => {
    const { rails } = (await awning.api("GET", "/v1/rails")).body;
    expect(rails.filter(({ isQuoted }) => !isQuoted)).toEqual([]);
  });

beforeAll(async () => {
  first.target = second.target = awning.stack.facilitator;
  await allRailsQuoted();
});
// After a test has stopped a facilitator, the gateway may take a second to hear that it is back.
beforeEach(allRailsQuoted);
afterEach(() => {
  first.rule = second.rule = undefined;
});
afterAll(() => {
  first.close();
  second.close();
});

describe("polygon: a shop's choice of rails", () => optInTests(awning));
describe("polygon: falling back", () => fallbackTests(awning, { first, second }));
describe("polygon: the money rules", () =>
  moneyRules(awning, onPolygonPayer, { ...TOOLS, price: usd("0.003") }));
describe("solana", () => solanaTests(awning));
describe("stellar", () => stellarTests(awning));
describe("algorand", () => algorandTests(awning));
describe("tempo", () => tempoTests(awning));
describe("settings", () => settingsTests(awning));
describe("together", () => togetherTests(awning));
