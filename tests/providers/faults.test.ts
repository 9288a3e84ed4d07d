import { modelRequest } from "@awning/drafting";
import type { Providers } from "@awning/providers";
import { deadlineIn } from "@awning/runtime";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "@jest/globals";
import { agentOf, ample, orderOf, type Sandbox, startSandbox, until } from "./harness.ts";

const request = modelRequest("A bakery in Austin");
let sandbox: Sandbox;
let p: Providers;
let serial = 0;

beforeAll(async () => {
  sandbox = await startSandbox();
  p = sandbox.providers();
});
afterEach(() => sandbox.clearFaults());
afterAll(() => sandbox.stop());

const freeNumber = async () => (await p.telephony.search({ country: "US" }, ample()))[0];
const buyLine = async (label) => p.telephony.buy({ number: await freeNumber(), label }, ample());
const through = (provider) =>
  sandbox.providers({ AWNING_MODEL_PROVIDER: provider, AWNING_IMAGE_PROVIDER: provider });

/** Each call, with what must exist before it, and the resources it changes. */
const CALLS = [
  { target: "porkbun.check", call: (name, by) => p.registrar.priceDomains([name], by) },
  {
    target: "porkbun.register",
    changes: "domains",
    call: (name, by) => p.registrar.register(orderOf(name), by),
  },
  { target: "vercel.add", changes: "hostedDomains", call: (name, by) => p.hosting.attach(name, by) },
  {
    target: "vercel.remove",
    changes: "hostedDomains",
    given: (name) => p.hosting.attach(name, ample()),
    call: (name, by) => p.hosting.detach(name, by),
  },
  { target: "twilio.search", call: (_, by) => p.telephony.search({ country: "US" }, by) },
  { target: "twilio.list", call: (label, by) => p.telephony.listLines({ label }, by) },
  {
    target: "twilio.buy",
    changes: "numbers",
    given: freeNumber,
    call: (label, by, number) => p.telephony.buy({ number, label }, by),
  },
  {
    target: "twilio.update",
    changes: "numbers",
    given: buyLine,
    call: (name, by, line) => p.telephony.routeCalls({ lineId: line.id, voiceUrl: `https://${name}/` }, by),
  },
  {
    target: "twilio.release",
    changes: "numbers",
    given: buyLine,
    call: (_, by, line) => p.telephony.release(line.id, by),
  },
  {
    target: "elevenlabs.create",
    changes: "agents",
    call: (name, by) => p.voiceAgents.create(agentOf(name), by),
  },
  {
    target: "elevenlabs.delete",
    changes: "agents",
    given: (name) => p.voiceAgents.create(agentOf(name), ample()),
    call: (_, by, agent) => p.voiceAgents.remove(agent.id, by),
  },
  { target: "llm.draft", via: "Anthropic", call: (_, by) => p.languageModel.writeJson(request, by) },
  {
    target: "llm.draft",
    via: "OpenRouter",
    call: (_, by) => through("openrouter").languageModel.writeJson(request, by),
  },
  { target: "llm.image", call: (name, by) => p.imageModel.draw(name, by) },
];

describe.each(CALLS.map((row) => [`${row.target} ${row.via ?? ""}`, row]))("%s", (_, row) => {
  const { target, changes, given, call } = row;
  const snapshot = async () => JSON.stringify((await sandbox.resources())[changes]);

  async function prepare(fault) {
    const name = `shop-${++serial}.com`;
    const made = await given?.(name);
    const before = await snapshot();
    await sandbox.control("/_faults", { target, times: 1, ...fault });
    return {
      attempt: (deadline) => call(name, deadline, made),
      acted: async () => (await snapshot()) !== before,
    };
  }

  test.each([
    ["refuse", { refused: true }, false],
    ["error", { refused: false, message: expect.stringContaining("HTTP 500") }, false],
    ["lost_reply", { refused: false, code: "CONNECTION_FAILED" }, changes !== undefined],
  ])("%s", async (mode, failure, acts) => {
    const { attempt, acted } = await prepare({ mode });
    await expect(attempt(ample())).rejects.toMatchObject({ name: "ProviderError", ...failure });
    expect(await acted()).toBe(acts);
  });

  test("a reply that comes too late", async () => {
    const { attempt, acted } = await prepare({ mode: "delay", ms: 600_000 });
    const timeUp = new AbortController();
    const outcome = attempt(changes ? deadlineIn(30_000, timeUp.signal) : deadlineIn(200)).catch(
      (error) => error,
    );
    if (changes) await until(acted);
    timeUp.abort();
    expect(await outcome).toMatchObject({ name: "ProviderError", refused: false, code: "TIMEOUT" });
  });
});

test("a fault holds for its number of times, or until it is cleared", async () => {
  const works = () => freeNumber().then(Boolean, () => false);
  await sandbox.control("/_faults", { target: "twilio.search", mode: "error", times: 2 });
  expect([await works(), await works(), await works()]).toEqual([false, false, true]);
  await sandbox.control("/_faults", { target: "twilio.search", mode: "error" });
  expect([await works(), await works(), await works()]).toEqual([false, false, false]);
  await sandbox.clearFaults();
  expect(await works()).toBe(true);
});

test.each([
  ["target", { target: "twilio.sell", mode: "error" }],
  ["mode", { target: "twilio.buy", mode: "explode" }],
  ["ms", { target: "twilio.buy", mode: "delay" }],
])("a fault with a bad %s is a 400 that names it", async (field, fault) => {
  const response = await sandbox.post("/_faults", fault);
  expect(response.status).toBe(400);
  expect((await response.json()).error).toMatch(new RegExp(`^${field}:`));
});

test("resources and idempotency keys outlive SIGKILL", async () => {
  await p.hosting.attach("survivor.com", ample());
  await p.voiceAgents.create(agentOf("survivor"), ample());
  await buyLine("survivor");
  await p.registrar.register(orderOf("survivor.com"), ample());
  const before = await sandbox.resources();

  await sandbox.kill();
  await sandbox.start();
  expect(await sandbox.resources()).toEqual(before);
  await p.registrar.register(orderOf("survivor.com"), ample());
  expect((await sandbox.resources()).domains).toEqual(before.domains);
});
