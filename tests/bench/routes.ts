import assert from "node:assert";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { runOperation } from "@awning/local/paybox";
import { request } from "undici";
import { type Awning, eventually, startAwning, usd } from "../support/index.ts";
import { UNLIMITED } from "./compare.ts";
import { awningSelling } from "./contenders.ts";
import { closedLoop, untilQuiet } from "./load.ts";
import { createTimer, get } from "./timer.ts";
import { orders } from "./workloads.ts";

const ROOT = new URL("../..", import.meta.url);
const ABOUT = { method: "tools/call", params: { name: "awning_about" } };

async function shopWithOffers(awning: Awning, count: number) {
  const shop = await awning.shop();
  for (let number = shop.offers.length + 1; number < count; number++) {
    const offer = {
      title: `Loaf number ${number}`,
      description: "Baked this morning.",
      priceUsd: 4,
      kind: "product",
    };
    await awning.api("POST", `/v1/businesses/${shop.slug}/offers`, offer, { token: shop.token });
  }
  return shop;
}

/** Times what users call, one request at a time, on a small shop and on one with many offers and orders. */
export async function timeRoutes() {
  await using stack = new AsyncDisposableStack();
  const awning = stack.adopt(await startAwning({ env: UNLIMITED }), (started) => started.stop());
  const { gateway, storefront } = awning.stack;
  const { rows, time } = createTimer();

  const callTool = (name: string, input: object) => async () => {
    const { body } = await request(`${gateway}/mcp`, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify({
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name, arguments: input },
      }),
    });
    return (await body.text()).includes("structuredContent");
  };

  const few = { count: 10, warmUp: 2 };
  await time("Plan, with instant providers", async () => Boolean(await awning.plan()), few);
  // Spaced out, or this would time the wait for the registrar's limit of one order a second.
  const [wallet, pro] = [await awning.wallet(), []];
  for (let count = 0; count < 5; count++) {
    const { proUrl } = await awning.plan();
    await untilQuiet();
    pro.push(await closedLoop([async () => (await wallet.fetch(proUrl, { method: "POST" })).ok], 1));
  }
  const openings = pro.map(({ p50 }) => Math.round(p50)).sort((a, b) => a - b);
  rows.push({
    work: "Pro opening, with instant providers",
    "p50 ms": openings[2],
    "p95 ms": openings[4],
    failed: pro.filter(({ failed }) => failed).length,
  });

  for (const target of ["porkbun.check", "twilio.search", "llm.draft"])
    await awning.fault(target, "delay", { ms: 60_000 });
  await time("Plan, while every provider hangs", async () => Boolean(await awning.plan()), {
    count: 5,
    warmUp: 0,
  });
  await awning.clearFaults();

  const [small, large] = [await shopWithOffers(awning, 5), await shopWithOffers(awning, 200)];
  const market = await awningSelling(awning, 100);
  await orders({ ...market, buyUrls: [large.offer.buyUrl] }, { count: 5_000, concurrency: 256 });
  await untilQuiet();

  for (const [size, { slug, token }] of [
    ["5 offers", small],
    ["200 offers, 5,000 orders", large],
  ]) {
    await time(`Shop page (${size})`, get(storefront, { host: `${slug}.localhost` }));
    await time(`GET /v1/businesses/:slug (${size})`, get(`${gateway}/v1/businesses/${slug}`));
    await time(
      `GET /v1/orders (${size})`,
      get(`${gateway}/v1/orders?slug=${slug}`, { "x-awning-owner-token": token }),
    );
  }
  for (const path of ["/v1/businesses?q=sourdough", "/v1/live", "/v1/health"])
    await time(`GET ${path}`, get(gateway + path));
  for (const path of ["/", "/directory?q=sourdough", "/live", "/docs"])
    await time(`Page ${path}`, get(storefront + path));
  for (const [size, { slug }] of [
    ["5 offers", small],
    ["200 offers", large],
  ]) {
    await time(`MCP awning_business (${size})`, callTool("awning_business", { slug }));
  }
  let priceUsd = 10;
  async function reprice() {
    const { slug, offer, token } = small;
    await awning.api(
      "PATCH",
      `/v1/businesses/${slug}/offers/${offer.sku}`,
      { priceUsd: ++priceUsd },
      { token },
    );
    const listing = `/discovery/resource?${new URLSearchParams({ type: "http", url: offer.buyUrl })}`;
    return eventually(async () => {
      assert.match(JSON.stringify((await awning.api("GET", listing)).body), new RegExp(`"${usd(priceUsd)}"`));
      return true;
    });
  }
  await time("A new price, until the index shows it", reprice, few);
  const env = { ...process.env, AWNING_DATA_DIR: awning.stack.dataDir };
  const command = () =>
    promisify(execFile)("sh", ["scripts/awning.sh", "find", "sourdough"], { env, cwd: ROOT });
  await time("The command `awning find`", async () => (await command()).stdout.includes("Zo"), few);
  await time("The plugin, from spawn to first result", async () => Boolean(await runOperation({}, ABOUT)), {
    count: 21,
    warmUp: 2,
  });
  await time(
    "GET /v1/admin/audit (5,000 payments)",
    get(`${gateway}/v1/admin/audit`, { "x-awning-admin-key": awning.stack.adminKey }),
    { count: 3, warmUp: 1 },
  );
  return rows;
}
