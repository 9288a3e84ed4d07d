// The registrar allows 200 name checks a minute and a plan takes four, so the tests that need prices come first.
import { Plan } from "@awning/contracts";
import { publicPlanId } from "@awning/shops";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import sharp from "sharp";
import { msOf } from "../support/duration.ts";
import { call, eventually, useAwning } from "../support/index.ts";
import {
  documentedApi,
  expectError,
  expire,
  newWallet,
  spend,
  startRecorder,
  storedRows,
} from "./support.ts";

const awning = useAwning({ env: { AWNING_PHOTOS_PER_HOUR: "120" } });
const api = documentedApi(awning);
// Photos are most of what a plan costs, so the hour's are used up until their own tests begin.
beforeAll(() => spend(awning, "photos", { leaving: 0, of: 120 }));

const UNNAMED = "A bakery in Leeds, loaves $9";
const PALETTE = { primary: "#1d3a63", accent: "#d4a24c", ink: "#141d2b", paper: "#f9f9f6" };

const ask = (sentence: string, more = {}) =>
  api("POST", "/v1/plan", { sentence, ownerWallet: newWallet(), ...more });
const edit = ({ planId }, changes: object) => api("PATCH", `/v1/plans/${planId}`, changes);
const reread = async ({ planId }) => (await api("GET", `/v1/plans/${planId}`)).body;
const proOf = ({ packages }) => packages.find(({ id }) => id === "pro");
const sandbox = async (path: string, body: object) =>
  expect((await call("POST", awning.stack.sandbox + path, { body })).status).toBe(200);

async function planFor(sentence: string, more = {}) {
  const reply = await ask(sentence, more);
  expect(reply.status).toBe(201);
  expect(Plan.parse(reply.body)).toEqual(reply.body);
  return reply.body;
}

function proposal(changes = {}) {
  const offer = (title: string, priceUsd: number) => ({ title, description: "", kind: "product", priceUsd });
  return {
    name: "Golden Crumb",
    tagline: "Bread from the model",
    description: "Baked each morning.",
    category: "food",
    city: "Leeds",
    palette: PALETTE,
    offers: [offer("Loaves", 12), offer("Buns", 4), offer("Cake", 30)],
    ...changes,
  };
}

/** Waits for the photos of every plan so far, and gives the outcome for the newest. */
async function photoOutcomes() {
  const businesses = await awning.sql("SELECT id FROM businesses ORDER BY created_at DESC");
  const results = businesses.map(({ id }) => awning.temporal.workflow.getHandle(`photos-${id}`).result());
  return (await Promise.all(results))[0];
}

describe("a plan", () => {
  test("holds a draft, three priced domains and both packages for 90 minutes, and no contact detail", async () => {
    const ownerWallet = newWallet();
    const contact = {
      ownerName: "Test Owner",
      ownerEmail: "owner@example.com",
      ownerPhone: "(202) 555-0243",
    };
    const plan = await planFor("A bakery called Crumbworks in Austin, loaves $9", {
      ownerWallet,
      ...contact,
    });

    expect(plan).toMatchObject({
      status: "quoted",
      business: {
        slug: "crumbworks",
        name: "Crumbworks",
        city: "Austin",
        status: "draft",
        payTo: ownerWallet,
      },
      previewUrl: awning.stack.site.replace("//", "//crumbworks."),
      openUrl: `${awning.stack.gateway}/x402/open/${plan.planId}`,
      recommendedDomain: "crumbworks.com",
      packages: [
        { id: "free", priceUsd: 0, available: true },
        { id: "pro", priceUsd: 20.08, available: true },
      ],
    });
    expect(plan.domains).toHaveLength(3);
    expect(plan.domains[0]).toMatchObject({
      priceUsd: 11.08,
      renewalUsd: 11.08,
      monthlyUsd: 9,
      totalAtomic: "20080000",
    });
    expect(Math.ceil((Date.parse(plan.expiresAt) - Date.now()) / 600_000)).toBe(9);
    expect((await reread(plan)).domains).toEqual(plan.domains);

    const history = await awning.temporal.workflow
      .getHandle(`plan-${plan.planId.slice(0, 16)}`)
      .fetchHistory();
    const payloads = JSON.stringify(history)
      .match(/(?<="data":")[^"]+/g)
      .map(atob)
      .join();
    expect(payloads).toContain("crumbworks.com");
    expect(JSON.stringify(plan) + payloads).not.toMatch(/Test Owner|owner@example|555.?0243/);
    expect(await awning.sql("SELECT owner_phone FROM businesses WHERE slug = 'crumbworks'")).toEqual([
      { owner_phone: "+12025550243" },
    ]);
  });

  test.each([
    [
      "Wedding photography in Austin, a full day for $1,200",
      "Austin Wedding Photography",
      "1200000000",
      undefined,
    ],
    ["A café called Café Zoë in Lisbon, espresso €4,50", "Café Zoë", "4500000", "other_currency"],
    ["Пекарня «Колосок» в Москве, хлеб $3", "Колосок", "3000000", undefined],
    ["東京のラーメン屋「一番」、ラーメン 900円", "一番", "6000000", "other_currency"],
  ])("keeps the name and price in: %s", async (sentence, name, priceAtomic, priceCheck) => {
    const { business, recommendedDomain } = await planFor(sentence);
    const [stated, ...others] = business.offers;
    expect([business.name, stated.priceAtomic, stated.priceCheck]).toEqual([name, priceAtomic, priceCheck]);
    expect(others.map((offer) => offer.priceCheck)).toEqual(["guessed", "guessed"]);
    expect(`${business.slug} ${stated.sku} ${recommendedDomain}`).toMatch(/^[a-z-]+ [a-z-]+ [a-z]+\.com$/);
  });

  test("says why there is no Pro when its domains are taken, and offers Pro again with a free one", async () => {
    for (const domain of ["takenloaf.com", "takenloafleeds.com", "takenloaf.co", "takenloaf.shop"])
      await sandbox("/_domains", { domain, taken: true });
    const plan = await planFor("A bakery called Takenloaf in Leeds");
    expect(plan.recommendedDomain).toBeNull();
    expect(proOf(plan)).toMatchObject({
      available: false,
      unavailableReason: expect.stringContaining("taken"),
    });
    expect(proOf((await edit(plan, { domain: "takenloaf.net" })).body)).toMatchObject({
      available: true,
      priceUsd: 21.52,
    });
  });
});

describe("the model", () => {
  test("may rename the business: the slug and domains follow, and the stated price stays", async () => {
    await sandbox("/_model", { reply: proposal() });
    const { business, domains } = await planFor(UNNAMED);
    expect(business).toMatchObject({ name: "Golden Crumb", slug: "golden-crumb", palette: PALETTE });
    expect(business.offers[0]).toMatchObject({ title: "Loaves", priceUsd: 9 });
    expect(domains.map(({ domain }) => domain)).toEqual([
      "goldencrumb.com",
      "goldencrumbleeds.com",
      "goldencrumb.co",
    ]);
  });

  test("gives way to the template when the new name's domains cannot be priced", async () => {
    await sandbox("/_model", { reply: proposal({ name: "Silver Crumb" }) });
    // The template's names reach the registrar first, and only they get an answer.
    await awning.fault("llm.draft", "delay", { ms: 1_000 });
    await awning.fault("porkbun.check", "delay", { ms: 0, times: 1 });
    await awning.fault("porkbun.check", "refuse");
    expect(await planFor(UNNAMED)).toMatchObject({
      business: { name: "Leeds Bakery" },
      recommendedDomain: "leedsbakery.com",
    });
  });

  test.each([
    ["is not an object", { reply: ["bread"] }],
    ["has no valid offer", { reply: proposal({ offers: [{ title: 7 }] }) }],
    ["is cut short", { reply: proposal(), stop: "max_tokens" }],
    ["is a refusal", { reply: proposal(), stop: "refusal" }],
  ])("gives way to the template when its reply %s", async (_, script) => {
    await sandbox("/_model", { ...script, times: 2 });
    expect((await planFor(UNNAMED)).business.name).toBe("Leeds Bakery");
  });

  test("is held to the rules in each part of its reply", async () => {
    const offers = [0, 1e9, 4.999].map((priceUsd, n) => ({
      title: `Bun ${n}\0`,
      description: "\ud800",
      kind: "product",
      priceUsd,
    }));
    const palette = { ...PALETTE, ink: "#ffffff" };
    const wild = {
      name: "Leeds Bakery",
      tagline: "Fresh\0 ".repeat(99),
      category: "x",
      city: "Paris",
      palette,
      offers,
    };
    await sandbox("/_model", { reply: proposal(wild) });
    const { business } = await planFor(UNNAMED);
    expect(business).toMatchObject({
      category: "food",
      city: "Leeds",
      tagline: expect.stringMatching(/^Fresh[ -~…]{0,95}$/),
    });
    expect(business.palette.ink).not.toBe("#ffffff");
    expect(business.offers.map(({ priceUsd }) => priceUsd)).toEqual([9, 1, 10_000, 5]);
  });

  test("stores nothing but the use of the quota when its draft breaks the policy", async () => {
    await sandbox("/_model", {
      reply: proposal({ name: "Leeds Bakery", tagline: "Double your Bitcoin in a day" }),
    });
    const before = await storedRows(awning);
    expectError(await ask(UNNAMED), 422, "policy_blocked", { category: "scam" });
    expect(await storedRows(awning)).toEqual({ ...before, quota_uses: expect.anything() });
  });
});

describe("a plan waits 5.8 s at most for a provider, and does without it", () => {
  const TARGETS = ["porkbun.check", "twilio.search", "llm.draft"];
  const cases = [
    ...["delay", "error", "refuse"].flatMap((mode) => TARGETS.map((target) => [mode, [target]])),
    ["delay", TARGETS],
  ];

  test.each(cases)("with a fault of %s at %j", async (mode, targets) => {
    await sandbox("/_model", { reply: proposal({ name: "Leeds Bakery" }), times: 2 });
    for (const target of targets) await awning.fault(target, mode, { ms: 60_000 });
    const { status, body: plan } = await awning.api("POST", "/v1/plan", {
      sentence: UNNAMED,
      ownerWallet: newWallet(),
    });
    expect(status).toBe(201);

    const { events } = await awning.temporal.workflow
      .getHandle(`plan-${publicPlanId(plan.planId)}`)
      .fetchHistory();
    const calls = events.flatMap((event) => event.activityTaskScheduledEventAttributes ?? []);
    expect(calls.length).toBeGreaterThanOrEqual(TARGETS.length);
    for (const { scheduleToCloseTimeout } of calls)
      expect(msOf(scheduleToCloseTimeout)).toBeLessThanOrEqual(5_800);

    const [{ numbers }] = await awning.sql("SELECT numbers FROM plans WHERE id = $1", [plan.planId]);
    const lost = [
      plan.domains.length === 0,
      numbers.length === 0,
      plan.business.tagline !== proposal().tagline,
    ];
    expect(TARGETS.filter((_, index) => lost[index])).toEqual(targets);
    expect(plan.packages[0].available).toBe(true);
    expect(proOf(plan).unavailableReason).toEqual(lost[0] ? expect.stringContaining("registrar") : undefined);
  });
});

describe("editing a draft", () => {
  let plan: Plan;
  beforeAll(async () => {
    plan = await awning.plan();
  });

  test("changes only the text that is sent", async () => {
    const changes = { tagline: ' <b>"Fresh"</b> & warm ', city: null, category: "retail", palette: PALETTE };
    const { body } = await edit(plan, changes);
    expect(body.business).toEqual({
      ...plan.business,
      ...changes,
      tagline: '<b>"Fresh"</b> & warm',
      photos: expect.anything(),
    });
    expect(body.domains).toEqual(plan.domains);
  });

  test("takes offers back as they were read, keeping hidden content and the marks on unchanged prices", async () => {
    const [stated, guessed, repriced] = plan.business.offers;
    const recipe = { title: "Recipe", priceUsd: "$2.50", kind: "digital", content: "Flour, water, salt" };
    const first = await edit(plan, { offers: [stated, guessed, { ...repriced, priceUsd: 77 }, recipe] });
    const { offers } = first.body.business;
    expect(offers.map(({ priceUsd, priceCheck }) => [priceUsd, priceCheck])).toEqual([
      [9, undefined],
      [guessed.priceUsd, "guessed"],
      [77, undefined],
      [2.5, undefined],
    ]);
    expect(JSON.stringify(first.body)).not.toContain(recipe.content);
    expect((await edit(plan, { offers })).body.business.offers).toEqual(offers);
  });

  test.each([
    ["https://www.Loafworks.com/menu?x=1", "loafworks.com"],
    [" LOAFWORKS.NET. ", "loafworks.net"],
    ["“loafworks.org”,", "loafworks.org"],
    ["ｌｏａｆｗｏｒｋｓ。ｄｅｖ\u200b", "loafworks.dev"],
    ["Café-Loaf.com", "xn--caf-loaf-d1a.com"],
  ])("prices %j as %s, and recommends it", async (domain, expected) => {
    const { body } = await edit(plan, { domain });
    expect(body.recommendedDomain).toBe(expected);
    expect(body.domains).toEqual(expect.arrayContaining(plan.domains));
  });

  test("shows a taken domain without recommending it", async () => {
    const { body } = await edit(plan, { domain: "google.com" });
    expect(body.domains[0]).toMatchObject({ domain: "google.com", available: false });
    expect(body.recommendedDomain).not.toBe("google.com");
  });

  test("changes nothing when the registrar does not price the domain asked for", async () => {
    await awning.fault("porkbun.check", "refuse");
    const before = await storedRows(awning);
    const reply = await edit(plan, { domain: "loafworks.io", tagline: "Lost" });
    expectError(reply, 503, "unavailable");
    expect(reply.headers.get("retry-after")).toBe("30");
    expect(await storedRows(awning)).toEqual(before);
  });

  test("moves the slug, links and domains to a new name", async () => {
    const { body } = await edit(plan, { name: "Rye & Shine" });
    expect(body).toMatchObject({ business: { slug: "rye-and-shine" }, recommendedDomain: "ryeandshine.com" });
    expect(body.business.offers[0].buyUrl).toContain("/x402/b/rye-and-shine/");
    expect(body.domains.filter(({ domain }) => !domain.startsWith("ryeandshine"))).toEqual([]);
    expectError(await api("GET", `/v1/businesses/${plan.business.slug}`), 404, "business_not_found");
  });

  test("ends with the opening, except for pricing a domain", async () => {
    await api("POST", "/v1/open-free", { planId: plan.planId });
    expectError(await edit(plan, { tagline: "Too late" }), 409, "already_open");
    expect((await edit(plan, { domain: "ryeandshine.net" })).body).toMatchObject({
      status: "opened",
      recommendedDomain: "ryeandshine.net",
    });
  });

  test("ends with the plan, which can still be read and says so", async () => {
    const stale = await awning.plan();
    await expire(awning, stale.planId);
    expectError(await edit(stale, { tagline: "Too late" }), 410, "quote_expired");
    const expired = { available: false, unavailableReason: expect.stringContaining("expired") };
    expect((await reread(stale)).packages).toMatchObject([expired, expired]);
  });
});

describe("photos", () => {
  beforeAll(async () => {
    await photoOutcomes();
    await awning.sql("DELETE FROM quota_uses WHERE bucket = 'photos'");
  });

  test("two follow the answer, as immutable WebP, and go with a suspension", async () => {
    await awning.fault("llm.image", "delay", { ms: 1_000 });
    const plan = await planFor(UNNAMED);
    expect(await photoOutcomes()).toEqual(["stored", "stored"]);
    const { photos, slug } = (await reread(plan)).business;
    expect(photos).toHaveLength(2);
    for (const { url, width, height } of photos) {
      const response = await fetch(url);
      expect(response.headers.get("content-type")).toBe("image/webp");
      expect(response.headers.get("cache-control")).toContain("immutable");
      const picture = sharp(Buffer.from(await response.arrayBuffer()));
      expect(await picture.metadata()).toMatchObject({ format: "webp", width, height });
    }
    await awning.admin("POST", `/v1/admin/businesses/${slug}/status`, { action: "suspend", reason: "Test" });
    expectError(await call("GET", photos[0].url), 404, "not_found");
  });

  test("one that is refused does not cost the other", async () => {
    await awning.fault("llm.image", "refuse", { times: 1 });
    await planFor(UNNAMED);
    expect((await photoOutcomes()).toSorted()).toEqual(["failed", "stored"]);
  });

  test("stop at 120 an hour", async () => {
    await spend(awning, "photos", { leaving: 1, of: 120 });
    const plan = await planFor(UNNAMED);
    expect((await photoOutcomes()).toSorted()).toEqual(["capped", "stored"]);
    expect((await reread(plan)).business.photos).toHaveLength(1);
  });
});

describe("many plans at once", () => {
  test("one wallet gets exactly 12 an hour, however it is spelled, each with a slug of its own", async () => {
    const wallet = newWallet();
    const spellings = [wallet, wallet.toLowerCase(), wallet.toUpperCase(), ` ${wallet}\n`];
    const replies = await Promise.all(
      Array.from({ length: 16 }, (_, n) =>
        ask("A bakery called Twinloaf in Leeds", { ownerWallet: spellings[n % 4] }),
      ),
    );
    expect(replies.map(({ status }) => status).toSorted()).toEqual([
      ...Array(12).fill(201),
      ...Array(4).fill(429),
    ]);
    const businesses = replies.flatMap(({ body }) => body.business ?? []);
    expect(new Set(businesses.map(({ payTo }) => payTo))).toEqual(new Set([wallet]));
    const slugs = businesses.map(({ slug }) => slug);
    expect(new Set(slugs).size).toBe(12);
    expect(slugs).toEqual(expect.arrayContaining(["twinloaf", "twinloaf-leeds"]));

    const refused = replies.find(({ status }) => status === 429);
    expectError(refused, 429, "rate_limited", { message: expect.stringContaining("12 plans an hour") });
    expect(Math.ceil(refused.headers.get("retry-after") / 600)).toBe(6);
  });

  test("a wallet that has used up its domain checks can still edit text", async () => {
    const plan = await planFor(UNNAMED);
    await spend(awning, `domain checks:${plan.business.payTo.toLowerCase()}`, { leaving: 0, of: 40 });
    expectError(await edit(plan, { domain: "another-loaf.com" }), 429, "rate_limited");
    expect((await edit(plan, { tagline: "Baked at dawn" })).status).toBe(200);
  });

  test("all wallets share 300 an hour, and Retry-After names the longer of two waits", async () => {
    await spend(awning, "plans", { leaving: 2, of: 300 });
    const replies = await Promise.all(Array.from({ length: 5 }, () => ask(UNNAMED)));
    expect(replies.map(({ status }) => status).toSorted()).toEqual([201, 201, 429, 429, 429]);

    const ownerWallet = newWallet();
    await awning.sql(
      "INSERT INTO quota_uses (bucket, cost, expires_at) VALUES ($1, 12, now() + interval '1 hour')",
      [`plans:${ownerWallet.toLowerCase()}`],
    );
    expect(Number((await ask(UNNAMED, { ownerWallet })).headers.get("retry-after"))).toBeGreaterThan(600);
    await awning.sql("DELETE FROM quota_uses WHERE bucket = 'plans'");
  });
});

describe("the worker's settings", () => {
  let recorder: Awaited<ReturnType<typeof startRecorder>>;
  beforeAll(async () => {
    recorder = await startRecorder(awning.stack.sandbox);
  });
  afterAll(() => recorder.close());

  test.each([
    ["anthropic", ["/anthropic/v1/messages"]],
    ["openrouter", ["/openrouter/api/v1/chat/completions"]],
    ["ai-gateway", ["/ai-gateway/v1/chat/completions"]],
    ["none", []],
  ])("AWNING_MODEL_PROVIDER=%s drafts through %j", async (provider, paths) => {
    const settings = { AWNING_MODEL_PROVIDER: provider, AWNING_IMAGE_PROVIDER: "none" };
    await awning.stack.restart("worker", { ...settings, AWNING_SANDBOX_URL: recorder.url });
    await sandbox("/_model", { reply: proposal({ name: "Leeds Bakery" }) });
    recorder.paths.length = 0;
    const { business } = await planFor(UNNAMED);
    expect(business.tagline === proposal().tagline).toBe(provider !== "none");
    expect(await photoOutcomes()).toEqual(["no model", "no model"]);
    // Screening may ask the same model meanwhile, about shops that earlier tests opened.
    const asked = new Set(recorder.paths.filter((path) => !/^\/(porkbun|twilio)/.test(path)));
    expect([...asked]).toEqual(paths);
  });

  test("with no providers, Pro names the missing setting and the free package still opens", async () => {
    await awning.stack.restart("worker", { AWNING_SANDBOX_URL: "" });
    const plan = await planFor(UNNAMED);
    await eventually(async () =>
      expect(proOf(await reread(plan)).unavailableReason).toContain("AWNING_SANDBOX_URL"),
    );
    expectError(await call("GET", plan.openUrl), 503, "pro_unavailable", {
      missing: ["AWNING_SANDBOX_URL"],
      misconfigured: [],
    });
    expect((await api("POST", "/v1/open-free", { planId: plan.planId })).body.business.status).toBe("live");
  });
});
