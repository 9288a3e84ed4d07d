// The built plugin against a scripted API, which can say what the real one never would.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TOOLS } from "@awning/agent-tools";
import { BASE } from "@awning/chain";
import { BUILT_PLUGIN, createPayBox, runOperation } from "@awning/local/paybox";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "@jest/globals";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { buildPlugin, compile, dataOf, PROPOSAL, ROOT, sentenceOf, TOOL_NAMES } from "./support.ts";

const OWNER = `0x${"a1".repeat(20)}`;
const STRANGER = `0x${"b2".repeat(20)}`;
const scratch = mkdtempSync(join(tmpdir(), "awning-plugin-"));

let origin: string;
let requests: Array<{ url: string; headers: object }>;
let answer: (url: URL, response) => unknown;

const api = createServer((request, response) => {
  requests.push({ url: request.url, headers: request.headers });
  answer(new URL(request.url, origin), response);
});

beforeAll(async () => {
  await once(api.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${api.address().port}`;
});
beforeEach(() => {
  requests = [];
  answer = selling();
});
afterAll(() => {
  api.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
});

const json = (response, status, body, headers = {}) =>
  response.writeHead(status, headers).end(JSON.stringify(body));

/** An API on which an offer and a plan both cost $5, and whose 402 differs as told. */
function selling({
  terms = {},
  legacyTerms = {},
  resource = (url) => url,
  planLifeMs = 3_600_000,
  offers = 1,
} = {}) {
  const offer = {
    title: "Rye",
    description: "黒".repeat(200),
    priceUsd: 5,
    priceAtomic: "5000000",
    kind: "product",
  };
  const business = {
    ...{ slug: "crumb", name: "Crumb", tagline: "", description: "", category: "food", city: null },
    ...{ url: origin, domain: null, phone: null, status: "live", package: "free", payTo: OWNER },
    ...{ openedAt: null, salesCount: 0, photos: [] },
    palette: { primary: "#000000", accent: "#000000", ink: "#000000", paper: "#ffffff" },
    offers: Array.from({ length: offers }, (_, index) => ({ ...offer, sku: `rye-${index}`, buyUrl: origin })),
  };
  const prices = { priceUsd: 1, renewalUsd: 1, monthlyUsd: 4, totalUsd: 5, totalAtomic: "5000000" };
  const plan = {
    ...{ planId: "pln_1", status: "quoted", business, previewUrl: origin, openUrl: origin, packages: [] },
    expiresAt: new Date(Date.now() + planLifeMs).toISOString(),
    recommendedDomain: "crumb.com",
    domains: [{ domain: "crumb.com", available: true, ...prices }],
  };
  const v2 = {
    scheme: "exact",
    network: BASE.network,
    asset: BASE.asset,
    payTo: OWNER,
    amount: "5000000",
    ...terms,
  };
  const v1 = { ...v2, network: "base", maxAmountRequired: v2.amount, ...legacyTerms };

  return (url: URL, response) => {
    if (url.pathname === "/v1/businesses")
      return json(response, 200, { businesses: Array(100).fill(business), nextCursor: null });
    if (url.pathname.startsWith("/v1/"))
      return json(response, 200, url.pathname.includes("plans") ? plan : { business });
    const quote = { x402Version: 2, resource: { url: resource(url.href) }, accepts: [v2] };
    return json(response, 402, { accepts: [v1] }, { "payment-required": btoa(JSON.stringify(quote)) });
  };
}

function call(name: string, input = {}, variables = {}) {
  const sandbox = { variables: { AWNING_API_URL: origin, ...variables } };
  return runOperation(sandbox, { method: "tools/call", params: { name, arguments: input } });
}

const buy = () => call("awning_buy", { slug: "crumb", sku: "rye-0", totalUsd: "$5" });
const open = () => call("awning_open", { planId: "pln_1", domain: "https://www.Crumb.com/", priceUsd: 5 });

describe("the bundle", () => {
  test("has the same bytes when built from a checkout somewhere else", () => {
    const checkout = join(scratch, "another checkout");
    mkdirSync(join(checkout, "node_modules/@awning"), { recursive: true });
    const sources = [
      "plugin/src",
      "plugin/scripts",
      "plugin/package.json",
      "plugin/tsconfig.json",
      "tsconfig.base.json",
    ];
    for (const path of sources) cpSync(join(ROOT, path), join(checkout, path), { recursive: true });
    for (const name of ["agent-tools", "contracts"]) {
      cpSync(join(ROOT, "packages", name), join(checkout, "packages", name), { recursive: true });
      symlinkSync(join(checkout, "packages", name), join(checkout, "node_modules/@awning", name));
    }
    for (const name of [
      "zod",
      "@modelcontextprotocol/server",
      "@modelcontextprotocol/core",
      "@opentelemetry/api",
    ])
      cpSync(join(ROOT, "node_modules", name), join(checkout, "node_modules", name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules/esbuild"), join(checkout, "node_modules/esbuild"));

    buildPlugin(checkout);
    expect(readFileSync(join(checkout, "plugin/dist/plugin.mjs")).equals(readFileSync(BUILT_PLUGIN))).toBe(
      true,
    );
  });

  test("passes its sample call with nothing beside it, on the Node that ran npm, and with no request", async () => {
    const plugin = join(scratch, "plugin.mjs");
    cpSync(BUILT_PLUGIN, plugin);
    const sample = JSON.parse(readFileSync(join(ROOT, "plugin/paybox-plugin.json"), "utf8"));
    const result = await runOperation(
      { plugin, node: process.env.npm_node_execpath, variables: { AWNING_API_URL: origin } },
      { method: "tools/call", params: { name: sample.tool, arguments: sample.arguments } },
    );
    const named = new Set(JSON.stringify(dataOf(result)).match(/awning_\w+/g));
    expect([...named, "awning_about"].sort()).toEqual(TOOL_NAMES.toSorted());
    expect(requests).toEqual([]);
  });

  test("lists strict, self-contained schemas with the API's limits, and makes no request", async () => {
    const { tools } = await runOperation({ variables: { AWNING_API_URL: origin } }, { method: "tools/list" });
    expect(tools.map(({ name }) => name)).toEqual(TOOL_NAMES);
    for (const { inputSchema, outputSchema } of tools) {
      expect(inputSchema).toMatchObject({ type: "object", additionalProperties: false });
      for (const schema of [inputSchema, outputSchema]) compile(schema);
    }
    expect(JSON.stringify(tools).length).toBeLessThan(64 * 1024);
    const { inputSchema, outputSchema } = tools.find(({ name }) => name === "awning_buy");
    expect(inputSchema.properties).toMatchObject({ qty: { maximum: 100 }, buyerNote: { maxLength: 500 } });
    expect(Object.keys(outputSchema.properties)).toEqual([PROPOSAL]);
    expect(requests).toEqual([]);
  });

  test("says which tools only read and which destroy, and lists each action's arguments in one flat schema", async () => {
    const { tools } = await runOperation({}, { method: "tools/list" });
    const named = (fits) =>
      tools
        .filter(({ annotations }) => fits(annotations))
        .map(({ name }) => name.slice("awning_".length))
        .join(" ");
    expect(named(({ readOnlyHint }) => readOnlyHint)).toBe(
      "about desk orders find business live slots status receipt",
    );
    expect(named(({ destructiveHint }) => destructiveHint === false)).toBe(
      "plan open_free add_offer answer_buyer upgrade sign_in ask_shop",
    );
    for (const { effect, routes } of TOOLS)
      expect(routes.every((route) => route.startsWith("GET "))).toBe(effect === "reads");

    const { inputSchema } = tools.find(({ name }) => name === "awning_contacts");
    expect(inputSchema.required).toEqual(["action", "slug", "ownerToken"]);
    expect(inputSchema.properties.action.description).toContain("\nconfirm(contactId, code): ");
    // A tool that a description or an error names has to exist.
    const mentioned = readFileSync(BUILT_PLUGIN, "utf8").match(/awning_\w+/g);
    expect([...new Set(mentioned)].sort()).toEqual(TOOL_NAMES.toSorted());
  });

  test("answers a call that is in flight when its input ends, and then exits", () => {
    const messages = [
      {
        id: 1,
        method: "initialize",
        params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "a", version: "1" } },
      },
      { id: 2, method: "tools/call", params: { name: "awning_about" } },
    ];
    const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
    const { stdout, status } = spawnSync(process.execPath, [BUILT_PLUGIN], {
      input,
      env: {},
      timeout: 30_000,
    });
    expect(
      `${stdout}`
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).id),
    ).toEqual([1, 2]);
    expect(status).toBe(0);
  });

  test("neither reads nor sends the plugin key", async () => {
    dataOf(await call("awning_status", { planId: "pln_1" }, { AWNING_PLUGIN_KEY: "the-plugin-key" }));
    expect(requests).toHaveLength(1);
    expect(JSON.stringify(requests)).not.toContain("plugin-key");
    expect(readFileSync(BUILT_PLUGIN, "utf8")).not.toMatch(/AWNING_PLUGIN_KEY|x-awning-plugin-key/);
  });
});

describe("requests", () => {
  test.each([
    ["credentials", () => origin.replace("//", "//user:secret@")],
    ["a query", () => `${origin}/?key=1`],
    ["another scheme", () => origin.replace("http", "ftp")],
    ["no scheme", () => origin.slice("http://".length)],
  ])("are not sent to an AWNING_API_URL with %s", async (_, url) => {
    expect(sentenceOf(await call("awning_find", {}, { AWNING_API_URL: url() }))).toContain("AWNING_API_URL");
    expect(requests).toEqual([]);
  });

  test("follow no redirect", async () => {
    answer = (_, response) => response.writeHead(307, { location: "/elsewhere" }).end();
    expect(sentenceOf(await call("awning_find"))).toContain("did not answer");
    expect(requests).toHaveLength(1);
  });

  test("give up on a stalled answer within PayBox's budget, and warn that a change may have been made", async () => {
    answer = (_, response) => response.write("{");
    expect(sentenceOf(await call("awning_open_free", { planId: "pln_1" }))).toContain("may have acted");
  });

  test("stop reading at a million characters", async () => {
    answer = (_, response) => response.write(" ".repeat(1_000_001));
    expect(sentenceOf(await call("awning_find"))).toContain("too long");
  });

  test("for an export that no result has room for name its HTTP route, and not the token", async () => {
    answer = (_, response) => response.write("x".repeat(40_001));
    const sentence = sentenceOf(
      await call("awning_desk", { action: "orders_csv", slug: "crumb", ownerToken: "awn_ot_1" }),
    );
    expect(sentence).toContain(`GET ${origin}/v1/orders.csv?slug=crumb over HTTP`);
    expect(sentence).not.toContain("awn_ot_1");
  });

  test("keep an id in its own segment of the path", async () => {
    await call("awning_status", { planId: "../admin/audit?x#" });
    expect(sentenceOf(await call("awning_business", { slug: ".." }))).toContain("dot");
    expect(requests.map(({ url }) => url)).toEqual(["/v1/plans/..%2Fadmin%2Faudit%3Fx%23"]);
  });

  test("for a statusUrl go to the payments route and nowhere else", async () => {
    const payment = `/v1/payments/eip155:8453/${OWNER}/0x${"0".repeat(64)}`;
    const others = ["/v1/plans/pln_1", "/v1/payments/../plans/pln_1", `${payment}/answer`].map(
      (path) => origin + path,
    );
    for (const statusUrl of [origin.replace("http", "https") + payment, ...others])
      expect(sentenceOf(await call("awning_status", { statusUrl }))).toContain("not the statusUrl");
    expect(requests).toEqual([]);
  });

  test.each([
    `credits/ck_${"a".repeat(40)}/V1StGXR8_Z5jdHi6B-myT`,
    "stellar:pubnet/GAOH2NR3A3R2VS6TUE6L75A3OMJ4UKJWEHHNL5GIIEQTS5RVZEK5LAP4/-42",
  ])("for a statusUrl also follow a payment of %s", async (payment) => {
    answer = (_, response) => json(response, 200, { status: "settled", charged: true });
    const statusUrl = `${origin}/v1/payments/${payment}`;
    expect(dataOf(await call("awning_status", { statusUrl }))).toMatchObject({
      status: "settled",
      charged: true,
    });
  });

  test("for a large shop come back in pages that fit PayBox's limit", async () => {
    answer = selling({ offers: 1_000 });
    const { business, next } = dataOf(await call("awning_business", { slug: "crumb", offersFrom: 50 }));
    expect([business.offerCount, business.offers.length, business.offers[0].sku]).toEqual([
      1_000,
      50,
      "rye-50",
    ]);
    expect(next).toContain("offersFrom 100");
    answer = selling({ offers: 5 });
    expect(sentenceOf(await call("awning_find", { limit: 100 }))).toContain("lower limit");
  });
});

describe("errors", () => {
  test.each([
    [500, { error: "internal_error", message: "LEAK", logId: "LEAK" }, "call again in"],
    [400, { error: "invalid_request", message: "LEAK", field: "LEAK this" }, "correct it"],
    [429, { error: "rate_limited", message: "LEAK", retryAfterSeconds: 600 }, "10 min"],
    [409, { error: "constructor", message: "LEAK" }, "call again in"],
    [200, "LEAK", "expected form"],
  ])("of status %i repeat nothing from upstream", async (status, body, advice) => {
    answer = (_, response) => json(response, status, body);
    const sentence = sentenceOf(await call("awning_orders", { slug: "crumb", ownerToken: "awn_ot_LEAK" }));
    expect(sentence).toContain(advice);
    expect(sentence).not.toContain("LEAK");
  });

  test("name a bad or unknown argument, before any request", async () => {
    const order = { slug: "crumb", sku: "rye-0" };
    expect(sentenceOf(await call("awning_buy", { ...order, qty: 101 }))).toContain("qty: must be");
    expect(sentenceOf(await call("awning_buy", { ...order, payTo: STRANGER }))).toContain("payTo: is not");
    const desk = { slug: "crumb", ownerToken: "awn_ot_1" };
    for (const [name, input, problem] of [
      ["awning_desk", desk, "action: is required"],
      ["awning_desk", { ...desk, action: "constructor" }, "action: must be one of profile, sales"],
      ["awning_desk", { ...desk, action: "pro", days: 7 }, "days: is not"],
      ["awning_desk", { ...desk, action: "calls", limit: 101 }, "limit: must be"],
      ["awning_contacts", { ...desk, action: "remove", contactId: ".." }, "dot"],
      ["awning_manage_offers", { ...desk, action: "import" }, "or fileBase64 is required"],
      ["awning_manage_offers", { ...desk, action: "import", fileText: "a".repeat(120_001) }, "over HTTP"],
      ["awning_edit_shop", { ...desk, action: "add_photo", fileBase64: "photo.jpg" }, "must be base64"],
      ["awning_secure_shop", { slug: "crumb", action: "replace_token" }, "or proof is required"],
    ])
      expect(sentenceOf(await call(name, input))).toContain(problem);
    await expect(call("awning_nothing")).rejects.toThrow("no such tool");
    expect(requests).toEqual([]);
  });
});

describe("a proposal", () => {
  test("has PayBox's shape and nothing else, a new key each time, and at most four minutes to live", async () => {
    const [first, second] = [dataOf(await open()), dataOf(await open())];
    expect(first).toEqual({
      [PROPOSAL]: {
        version: "1",
        kind: "x402",
        expiresAt: expect.stringMatching(/:\d\dZ$/),
        chain: "eip155:8453",
        request: {
          method: "POST",
          url: expect.stringMatching(/\/x402\/open\/pln_1\?domain=crumb\.com&idempotencyKey=[\w-]{22,}$/),
        },
        payment: { asset: BASE.asset, maxAmount: "5000000" },
      },
    });
    expect(second[PROPOSAL].request.url).not.toBe(first[PROPOSAL].request.url);
    expect(Date.parse(first[PROPOSAL].expiresAt)).toBeLessThanOrEqual(Date.now() + 240_000);
  });

  test("ends with its plan, and is refused in the plan's last minute", async () => {
    answer = selling({ planLifeMs: 120_000 });
    const planEnd = Date.now() + 120_000;
    expect(Date.parse(dataOf(await open())[PROPOSAL].expiresAt)).toBeLessThanOrEqual(planEnd);
    answer = selling({ planLifeMs: 59_000 });
    expect(sentenceOf(await open())).toContain("expires within a minute");
  });

  test.each([
    ["a higher price", { terms: { amount: "5000001" } }, "price"],
    ["a lower price", { terms: { amount: "4999999" } }, "price"],
    ["another token", { terms: { asset: STRANGER } }, "currency"],
    ["another network", { terms: { network: "eip155:84532" } }, "Base"],
    ["another payee", { terms: { payTo: STRANGER } }, "payee"],
    ["another payee in v1 only", { legacyTerms: { payTo: STRANGER } }, "payee"],
    ["another price in v1 only", { legacyTerms: { maxAmountRequired: "1" } }, "price"],
    ["another origin", { resource: (url) => url.replace("http", "https") }, "address"],
    ["another quantity", { resource: (url) => url.replace("qty=1", "qty=2") }, "address"],
    ["another offer", { resource: (url) => url.replace("rye-0", "rye-1") }, "address"],
  ])("is refused when the live 402 names %s", async (_, change, what) => {
    answer = selling(change);
    expect(sentenceOf(await buy())).toContain(what);
  });
});

describe("the stand-in", () => {
  const pluginKey = "a-brokered-secret";
  const account = privateKeyToAccount(generatePrivateKey());
  const approve = () => Promise.reject(new Error("The user was asked."));
  const use = (sandbox) =>
    createPayBox({ stack: { gateway: origin, pluginKey }, account, approve, sandbox }).usePlugin(
      "awning_find",
    );

  function scripted(source: string) {
    const plugin = join(scratch, "scripted.mjs");
    writeFileSync(plugin, `${source}; setInterval(() => {}, 1000);`);
    return { plugin };
  }
  function answering(fields) {
    const line = JSON.stringify({
      jsonrpc: "2.0",
      id: 2,
      result: { resultType: "complete", content: [], ...fields },
    });
    return scripted(`console.log(${JSON.stringify(line)})`);
  }
  const proposing = (change = {}) => ({
    [PROPOSAL]: {
      ...{ version: "1", kind: "x402", chain: BASE.network },
      expiresAt: `${new Date(Date.now() + 200_000).toISOString().slice(0, 19)}Z`,
      request: { url: `${origin}/x402/b/crumb/rye-0`, method: "POST" },
      payment: { asset: BASE.asset, maxAmount: "5000000" },
      ...change,
    },
  });

  test("adds the secret to the plugin's requests", async () => {
    await use({});
    expect(requests[0].headers["x-awning-plugin-key"]).toBe(pluginKey);
  });

  test("puts a sound proposal to the user, and sends no secret to its URL", async () => {
    await expect(use(answering({ structuredContent: proposing() }))).rejects.toThrow("The user was asked.");
    expect(requests).toHaveLength(1);
    expect(JSON.stringify(requests)).not.toContain(pluginKey);
  });

  test.each([
    ["a sibling key", () => ({ ...proposing(), next: "" }), "next"],
    ["an unknown field", () => proposing({ payTo: OWNER }), "payTo"],
    ["a late expiry", () => proposing({ expiresAt: "2999-01-01T00:00:00Z" }), "300 s"],
    [
      "another host",
      () => proposing({ request: { url: origin.replace("127.0.0.1", "localhost"), method: "GET" } }),
      "configured host",
    ],
    [
      "less than the live price",
      () => proposing({ payment: { asset: BASE.asset, maxAmount: "1" } }),
      "asks for more",
    ],
  ])("refuses a proposal with %s", async (_, proposal, problem) => {
    await expect(use(answering({ structuredContent: proposal() }))).rejects.toThrow(problem);
  });

  test("stops a plugin that is slow, noisy or indiscreet", async () => {
    await expect(use({ ...scripted(""), budgetMs: 200 })).rejects.toThrow("did not answer within");
    await expect(use(scripted('console.log("hello")'))).rejects.toThrow("other than");
    await expect(use(scripted('console.error("x".repeat(17_000))'))).rejects.toThrow("16 KiB");
    await expect(use(answering({ content: [{ type: "text", text: pluginKey }] }))).rejects.toThrow(
      "withheld",
    );
  });
});
