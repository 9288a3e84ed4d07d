// Orders on a sound chain and facilitator. The suites in orders/ share one stack, which is slow to start.
import { afterAll, afterEach, beforeAll, describe } from "@jest/globals";
import { startProxy, useAwning } from "../support/index.ts";
import { claims } from "./orders/claims.ts";
import { paying } from "./orders/paying.ts";
import { quotes } from "./orders/quotes.ts";
import { replays } from "./orders/replays.ts";
import { openScenes, type Scenes } from "./scene.ts";
import { startService } from "./start-service.ts";

const awning = useAwning();
let scenes: Scenes;

/** A second gateway. It holds few requests at once, and tests can watch and hold up its calls to the facilitator. */
const second = { capacity: 8, at: (url: string) => url.replace(awning.stack.gateway, second.service.url) };

beforeAll(async () => {
  const { stack } = awning;
  second.facilitator = Object.assign(await startProxy(), { target: stack.facilitator });
  second.service = await startService("gateway", {
    AWNING_DATABASE_URL: stack.databaseUrl,
    AWNING_TEMPORAL_ADDRESS: stack.temporalAddress,
    AWNING_RPC_URL: stack.rpcUrl,
    AWNING_FACILITATOR_URL: second.facilitator.url,
    AWNING_SANDBOX_URL: stack.sandbox,
    AWNING_API_URL: stack.gateway,
    AWNING_SITE_URL: stack.site,
    AWNING_TREASURY_ADDRESS: stack.treasury,
    AWNING_PLUGIN_KEY: stack.pluginKey,
    AWNING_ADMIN_KEY: stack.adminKey,
    AWNING_TOKEN_SECRET: "this gateway issues no owner token",
    AWNING_MAX_PAID_REQUESTS: `${second.capacity}`,
  });
  scenes = await openScenes(awning);
}, 180_000);
afterEach(() => {
  second.facilitator.rule = undefined;
});
afterAll(async () => {
  await second.service?.kill();
  second.facilitator?.close();
});

const world = { awning, second, scene: (fields) => scenes(fields) };
describe("quotes", () => quotes(world));
describe("paying", () => paying(world));
describe("replays", () => replays(world));
describe("claims", () => claims(world));
