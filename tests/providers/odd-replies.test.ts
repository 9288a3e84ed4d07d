// Replies that the sandbox never gives, from a server that says whatever the test sets.
import type { IncomingMessage } from "node:http";
import { inspect } from "node:util";
import type { Providers } from "@awning/providers";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { allUrlsAt, ample, type Loopback, OWN_KEYS, providersWith, serveOnLoopback } from "./harness.ts";

let server: Loopback;
let p: Providers;
let reply: (request: IncomingMessage) => { status: number; headers?: object; body: unknown };
let requests: number;

beforeAll(async () => {
  server = await serveOnLoopback((request, response) => {
    requests++;
    const { status, headers, body } = reply(request);
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  p = providersWith({ AWNING_MONEY: "real", ...OWN_KEYS, ...allUrlsAt(server.url) });
});
afterAll(() => server.stop());

const draft = { name: "draft", system: "", user: "", schema: {}, maxTokens: 1 };

/** A call to each provider, and its error envelope. */
const PROVIDERS = {
  porkbun: [
    () => p.registrar.listDomains(ample()),
    (message, code = "X") => ({ status: "ERROR", code, message }),
  ],
  vercel: [() => p.hosting.listAttached(ample()), (message) => ({ error: { code: "x", message } })],
  twilio: [() => p.telephony.listLines({}, ample()), (message) => ({ code: 1, message })],
  elevenlabs: [
    () => p.voiceAgents.listAgents({}, ample()),
    (message) => ({ detail: { code: "x", message } }),
  ],
  anthropic: [
    () => p.languageModel.writeJson(draft, ample()),
    (message) => ({ error: { type: "x", message } }),
  ],
  "ai-gateway": [() => p.imageModel.draw("", ample()), (message, code) => ({ error: { code, message } })],
};

async function failureOf(provider, answer) {
  reply = typeof answer === "function" ? answer : () => answer;
  requests = 0;
  const error = await PROVIDERS[provider][0]().catch((failure) => failure);
  expect(error).toMatchObject({ name: "ProviderError", provider });
  expect(requests).toBe(1);
  return error;
}

describe.each(Object.keys(PROVIDERS))("%s", (provider) => {
  const envelope = PROVIDERS[provider][1];

  test("a key that is quoted back is not in the error", async () => {
    const error = await failureOf(provider, ({ headers }) => {
      const sent = ["authorization", "x-api-key", "x-secret-api-key", "xi-api-key"].map(
        (name) => headers[name],
      );
      return { status: 401, body: envelope(`Bad key ${sent.join(" ")}`) };
    });
    expect(error).toMatchObject({ refused: true, message: expect.stringContaining("[secret]") });
    expect(inspect(error, { depth: null })).not.toMatch(/[-_]private|Basic \w/);
  });

  test("a 429 says how long to wait", async () => {
    const answer = { status: 429, headers: { "retry-after": "7" }, body: envelope("Slow down") };
    expect(await failureOf(provider, answer)).toMatchObject({ refused: false, retryAfterMs: 7000 });
  });

  test.each([
    ["a success of the wrong shape", { status: 200, body: { a: 1, b: 2 } }],
    ["a success cut short", { status: 200, body: '{"domains": [' }],
    ["a proxy's 403", { status: 403, body: "<html>Forbidden</html>" }],
    ["a redirect", { status: 307, headers: { location: "/elsewhere" }, body: "" }],
  ])("%s is no refusal", async (_, answer) => {
    expect((await failureOf(provider, answer)).refused).toBe(false);
  });
});

test.each([
  ["porkbun", 200, "DOMAIN_NOT_AVAILABLE", true],
  ["porkbun", 200, "RATE_LIMIT_EXCEEDED", false],
  ["porkbun", 409, "IDEMPOTENCY_KEY_IN_USE", false],
  ["ai-gateway", 200, 402, true],
  ["ai-gateway", 200, 502, false],
])("%s under %i with code %s: refused is %s", async (provider, status, code, refused) => {
  const error = await failureOf(provider, { status, body: PROVIDERS[provider][1]("No", code) });
  expect(error).toMatchObject({ refused, code: String(code) });
});

test("a proxy's 404 does not pass for an undo that held", async () => {
  reply = () => ({ status: 404, body: "<html>Not found</html>" });
  const undos = [p.hosting.detach, p.telephony.release, p.voiceAgents.remove];
  for (const undo of undos) await expect(undo("thing", ample())).rejects.toMatchObject({ refused: false });
});
