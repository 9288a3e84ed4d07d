// The gateway's /mcp. The tests stand in for a trusted proxy, so that they can name each caller's address.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "@jest/globals";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { request } from "undici";
import { startDnsServer } from "../pro/dns-server.ts";
import { call, eventually, sign, startProxy, usd, useAwning } from "../support/index.ts";
import { catalogTests } from "./catalog.ts";
import { coverageTests } from "./coverage.ts";
import { orderTests } from "./orders.ts";
import { ownerTests } from "./owners.ts";
import { compile, connectClient, dataOf, ROOT, sentenceOf, TOOL_NAMES } from "./support.ts";

const [facilitator, ownersApi, dns] = [await startProxy(), await startProxy(), await startDnsServer()];
const awning = useAwning({
  env: {
    AWNING_FACILITATOR_URL: facilitator.url,
    AWNING_DNS_SERVERS: dns.address,
    AWNING_ANSWER_WAIT_MS: "3000",
    AWNING_TRUSTED_PROXIES: "loopback",
    AWNING_MCP_REQUESTS_PER_NETWORK_MINUTE: "5",
    AWNING_MCP_FREE_CALLS_PER_NETWORK_MINUTE: "2",
    AWNING_ALLOWED_PRIVATE_ADDRESSES: new URL(ownersApi.url).host,
    AWNING_MCP_PLANS_PER_NETWORK_HOUR: "2",
    AWNING_MCP_FREE_OPENINGS_PER_NETWORK_DAY: "1",
  },
});

let url: string;
let mcp: Awaited<ReturnType<typeof connectClient>>;

beforeAll(async () => {
  facilitator.target = awning.stack.facilitator;
  url = `${awning.stack.gateway}/mcp`;
  mcp = await connectClient(new StreamableHTTPClientTransport(new URL(url)));
});
afterEach(() => {
  facilitator.rule = undefined;
});
afterAll(async () => {
  await mcp?.close();
  facilitator.close();
  ownersApi.close();
  dns.close();
});

/** Asks a paid tool for its quote, and returns the `_meta` that pays it. */
async function signFor(wallet, name: string, input: object) {
  const { isError, content, structuredContent: quote } = await mcp.call(name, input);
  expect([isError, JSON.parse(content[0].text)]).toEqual([true, quote]);
  return { "x402/payment": (await sign(wallet, quote.resource.url, { quote })).envelope };
}

/** Repeats a paid call for as long as it is undecided, as it is told to. */
function decided(name: string, input: object, payment: object) {
  return eventually(async () => {
    const result = await mcp.call(name, input, payment);
    expect(result.content[0].text).not.toContain("not decided yet");
    return result;
  });
}

const pay = async (wallet, name, input) => decided(name, input, await signFor(wallet, name, input));

/** One request in the 2026 protocol, which has no `initialize`. */
function post(method: string, params = {}, headers = {}) {
  const version = "2026-07-28";
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": version,
    "io.modelcontextprotocol/clientInfo": { name: "awning-tests", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  return call("POST", url, {
    body: { jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } },
    headers: {
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": version,
      "mcp-method": method,
      ...(params.name && { "mcp-name": params.name }),
      ...headers,
    },
  });
}

describe("the tools", () => {
  test("take an owner from a sentence to Pro, and a buyer to a receipt", async () => {
    const { use, tools } = mcp;
    const own = tools.filter(({ name }) => name.startsWith("awning_"));
    expect(own.map(({ name }) => name)).toEqual(TOOL_NAMES);
    for (const { outputSchema } of own) compile(outputSchema);
    expect(JSON.stringify(tools).length).toBeLessThan(80 * 1024);
    expect((await use("awning_about")).paying).toContain("x402/payment");

    const [owner, buyer] = await Promise.all([awning.wallet(), awning.wallet()]);
    const { planId } = await use("awning_plan", {
      sentence: "A tea house in Kyoto",
      ownerWallet: owner.address,
    });
    await use("awning_edit_plan", { planId, tagline: "一期一会 🍵" });
    const { business, ownerToken } = await use("awning_open_free", { planId });
    expect(business.tagline).toBe("一期一会 🍵");
    const { slug } = business;

    const upgrade = await use("awning_upgrade", { slug, ownerToken });
    const { domain, openPriceUsd } = upgrade.domains[0];
    const opened = await pay(owner, "awning_open", {
      planId: upgrade.planId,
      domain,
      priceUsd: openPriceUsd,
    });
    expect(dataOf(opened)).toMatchObject({
      charged: true,
      business: { package: "pro" },
      receipts: { paidUsd: openPriceUsd },
    });
    expect((await use("awning_status", { planId: upgrade.planId })).status).toBe("opened");

    const tasting = { title: "Gyokuro tasting 玉露", priceUsd: 20, kind: "booking" };
    const { sku } = (await use("awning_add_offer", { slug, ownerToken, ...tasting })).added;
    await use("awning_update_offer", { slug, ownerToken, sku, priceUsd: "12.50" });
    expect((await use("awning_find", { query: "gyokuro" })).businesses).toMatchObject([{ slug }]);
    expect((await use("awning_business", { slug })).business.offers.at(-1).priceUsd).toBe("12.50");

    const bought = await pay(buyer, "awning_buy", { slug, sku, qty: 2, totalUsd: 25, slot: "Saturday" });
    const transfers = await awning.transfers({ from: buyer.address });
    expect(transfers).toMatchObject([{ to: owner.address, value: usd(25) }]);
    expect(dataOf(bought)).toMatchObject({
      order: { totalUsd: "25.00", slot: "Saturday" },
      receipt: { tx: transfers[0].tx },
    });
    expect(bought._meta["x402/payment-response"]).toMatchObject({
      success: true,
      transaction: transfers[0].tx,
    });
    expect((await use("awning_orders", { slug, ownerToken })).totalUsd).toBe("25.00");
  }, 120_000);

  test("say what to do about a refusal", async () => {
    const zero = { sentence: "A bakery", ownerWallet: `0x${"0".repeat(40)}` };
    expect(sentenceOf(await mcp.call("awning_plan", zero))).toContain("ownerWallet; copy the address");
    expect(sentenceOf(await mcp.call("awning_open_free", { planId: "pln_0" }))).toContain("awning_plan");
    expect(sentenceOf(await mcp.call("awning_status"))).toContain("exactly one");
  });
});

const world = {
  awning,
  dns,
  facilitator,
  ownersApi,
  signFor,
  decided,
  pay,
  post,
  tools: () => mcp.tools,
  call: (...args) => mcp.call(...args),
  use: (...args) => mcp.use(...args),
  refused: async (...args) => sentenceOf(await mcp.call(...args)),
};
describe("the list of tools", () => coverageTests(world));
describe("after a sale", () => orderTests(world));
describe("the catalog", () => catalogTests(world));
describe("an owner", () => ownerTests(world));

describe("a payment", () => {
  async function newOrder(fields = {}, dollars = 1_000) {
    const [wallet, shop] = await Promise.all([
      awning.wallet(dollars),
      awning.shop({ kind: "digital", content: "The recipe", ...fields }),
    ]);
    const order = { slug: shop.slug, sku: shop.offer.sku, totalUsd: 5, idempotencyKey: crypto.randomUUID() };
    const payment = await signFor(wallet, "awning_buy", order);
    return { wallet, shop, order, payment, transfers: () => awning.transfers({ from: wallet.address }) };
  }

  test("is charged once, and answered again even when the offer has sold out", async () => {
    const { wallet, order, payment, transfers } = await newOrder({ stock: 1 });
    const signedAnew = await signFor(wallet, "awning_buy", order);
    const first = await decided("awning_buy", order, payment);
    expect(dataOf(first).fulfillment.content).toBe("The recipe");
    expect(await mcp.call("awning_buy", order, payment)).toEqual(first);
    expect(await mcp.call("awning_buy", order, signedAnew)).toEqual(first);
    expect(await mcp.call("awning_buy", order, await signFor(wallet, "awning_buy", order))).toEqual(first);
    expect(sentenceOf(await mcp.call("awning_buy", { ...order, idempotencyKey: undefined }))).toContain(
      "sold out",
    );
    expect(sentenceOf(await mcp.call("awning_buy", { ...order, buyerNote: "Another" }, payment))).toContain(
      "earlier call",
    );
    expect(await transfers()).toHaveLength(1);
  });

  test("that is malformed or unfunded gets a quote with the reason", async () => {
    const { order, payment } = await newOrder({}, 1);
    for (const [meta, reason] of [
      [{ "x402/payment": "junk" }, /invalid_payload/],
      [payment, /insufficient/],
    ])
      expect(await mcp.call("awning_buy", order, meta)).toMatchObject({
        isError: true,
        structuredContent: { error: expect.stringMatching(reason) },
      });
  });

  test("is neither taken nor asked for at another price than the agreed one", async () => {
    const { shop, order, payment, transfers } = await newOrder();
    expect(sentenceOf(await mcp.call("awning_buy", { ...order, totalUsd: 4 }, payment))).toContain(
      "did not use",
    );
    await mcp.use("awning_update_offer", {
      slug: order.slug,
      sku: order.sku,
      ownerToken: shop.token,
      priceUsd: 6,
    });
    expect(sentenceOf(await mcp.call("awning_buy", order, payment))).toContain("$6.00, not $5.00");
    expect(await transfers()).toEqual([]);
  });

  test("whose settlement is refused gets a quote again, with no output and no receipt", async () => {
    const { order, payment, transfers } = await newOrder();
    const refusal = {
      success: false,
      errorReason: "insufficient_funds",
      transaction: "",
      network: "eip155:8453",
    };
    facilitator.rule = ({ path }) => (path === "/settle" ? { json: refusal } : undefined);
    const result = await decided("awning_buy", order, payment);
    expect(result).toMatchObject({
      isError: true,
      structuredContent: { x402Version: 2, error: "settlement_failed" },
    });
    expect(JSON.stringify(result)).not.toMatch(/The recipe|payment-response/);
    expect(await transfers()).toEqual([]);
  });

  test("that is undecided gets no quote, and its answer later", async () => {
    const { order, payment, transfers } = await newOrder();
    const gate = Promise.withResolvers<void>();
    facilitator.rule = ({ path }) => (path === "/settle" ? gate.promise : undefined);
    const sentence = sentenceOf(await mcp.call("awning_buy", order, payment));
    expect(sentence).toContain("do not sign another");
    const [statusUrl] = sentence.match(/http[^,]+/);
    expect(await mcp.use("awning_status", { statusUrl })).toMatchObject({ status: "pending", charged: null });

    gate.resolve();
    expect(dataOf(await decided("awning_buy", order, payment)).fulfillment.content).toBe("The recipe");
    expect(await mcp.use("awning_status", { statusUrl })).toMatchObject({ status: "settled", charged: true });
    expect(await transfers()).toHaveLength(1);
  });

  test("for an opening that fails is not charged", async () => {
    const [wallet, { planId, domains }] = await Promise.all([awning.wallet(), awning.plan()]);
    await awning.fault("twilio.buy", "refuse");
    const result = await pay(wallet, "awning_open", {
      planId,
      domain: domains[0].domain,
      priceUsd: domains[0].totalUsd,
    });
    expect(sentenceOf(result)).toContain("nothing was charged");
    expect(await awning.transfers({ from: wallet.address })).toEqual([]);
  });
});

describe("the endpoint", () => {
  test("speaks the 2026 protocol, with no session", async () => {
    const { body, headers } = await post("tools/call", { name: "awning_find" });
    expect(body.result).toMatchObject({
      resultType: "complete",
      structuredContent: { count: expect.any(Number) },
    });
    expect(headers.has("mcp-session-id")).toBe(false);
    expect((await post("server/discover")).body.result.supportedVersions).toContain("2026-07-28");
    expect((await post("tools/call", { name: "awning_nothing" })).body.error.code).toBe(-32602);
  });

  test("refuses a foreign Origin or Host, a long or broken body, and GET", async () => {
    expect((await post("tools/list", {}, { origin: awning.stack.gateway })).status).toBe(200);
    expect((await post("tools/list", {}, { origin: "https://other.example" })).status).toBe(403);
    const { statusCode, body } = await request(url, { method: "POST", headers: { host: "other.example" } });
    expect([statusCode, (await body.json()).error.message]).toEqual([403, expect.stringContaining("Host")]);
    expect((await post("tools/list", { cursor: "x".repeat(128 * 1024) })).status).toBe(413);
    expect(await call("POST", url, { body: "{" })).toMatchObject({
      status: 400,
      body: { error: { code: -32700 } },
    });
    expect((await call("GET", url)).status).toBe(405);
  });

  test("limits requests by IPv6 prefix, as the nearest proxy saw it, and counts each call of a batch", async () => {
    const from = (address: string) => post("tools/list", {}, { "x-forwarded-for": address });
    for (const host of [1, 2, 3, 4, 5]) expect((await from(`2001:db8:0:${host}::${host}`)).status).toBe(200);
    const refused = await from("192.0.2.1, 2001:db8::9");
    expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
    expect((await from("2001:db8:0:100::1")).status).toBe(200);

    const batch = [1, 2, 3, 4, 5, 6].map((id) => ({ jsonrpc: "2.0", id, method: "ping" }));
    expect(
      (await call("POST", url, { body: batch, headers: { "x-forwarded-for": "192.0.2.2" } })).status,
    ).toBe(429);
  });

  test("limits plans and free openings more tightly, whatever wallet is named", async () => {
    const use = async (name, input) =>
      (await post("tools/call", { name, arguments: input }, { "x-forwarded-for": "192.0.2.3" })).body.result;
    const plan = (digit) =>
      use("awning_plan", { sentence: "A bike repair shop in Oslo", ownerWallet: `0x${digit.repeat(40)}` });
    const [first, second] = [dataOf(await plan("1")), dataOf(await plan("2"))];
    expect(sentenceOf(await plan("3"))).toMatch(/call again in \d+ min/);
    dataOf(await use("awning_open_free", { planId: first.planId }));
    expect(sentenceOf(await use("awning_open_free", { planId: second.planId }))).toContain("limit");
  });

  // The others need resources, prompts, logging, completions or sessions, or the suite's own sample tools.
  test.each(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])(
    "passes the conformance scenario %s",
    async (scenario) => {
      const suite = join(ROOT, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
      const { stdout } = await promisify(execFile)(process.execPath, [
        suite,
        "server",
        "--url",
        url,
        "--scenario",
        scenario,
      ]);
      expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
    },
  );
});
