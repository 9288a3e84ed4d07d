import { connectDatabase, type Database } from "@awning/db";
import { startPostgres } from "@awning/local";
import { deadlineIn, sharedRateLimiter } from "@awning/runtime";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "@jest/globals";
import { ample, orderOf, type Sandbox, startSandbox } from "./harness.ts";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let pools: Database[];
let sandbox: Sandbox;

beforeAll(async () => {
  postgres = await startPostgres();
  pools = [connectDatabase(postgres.databaseUrl), connectDatabase(postgres.databaseUrl)];
});
beforeEach(async () => {
  await pools[0].$executeRaw`TRUNCATE quota_uses`;
  sandbox = await startSandbox();
});
afterEach(() => sandbox.stop());
afterAll(async () => {
  await Promise.all(pools.map((pool) => pool.$disconnect()));
  await postgres.stop();
});

const twoWorkers = (env = {}) => pools.map((pool) => sandbox.providers(env, sharedRateLimiter(pool)));

/** Runs the jobs on both workers at once, a few at a time on each, and returns the failures. */
async function rush(workers, count, job) {
  const failures = [];
  let started = 0;
  async function work(worker) {
    while (started < count) await job(worker, `rush-${started++}.com`).catch((error) => failures.push(error));
  }
  await Promise.all([...workers, ...workers, ...workers].map(work));
  return failures;
}

const TOLD_TO_WAIT = expect.objectContaining({
  refused: false,
  code: "RATE_LIMITED",
  retryAfterMs: expect.any(Number),
});
const given429s = async () => (await sandbox.resources()).rateLimited;

test("without a shared limiter the simulators answer 429", async () => {
  const careless = sandbox.providers({}, async () => 0);
  const failures = await rush([careless], 51, async ({ registrar, hosting }, name) => {
    await hosting.attach(name, ample());
    await registrar.priceDomains(
      ["a", "b", "c", "d", "e"].map((letter) => letter + name),
      ample(),
    );
  });
  expect(failures).not.toEqual([]);
  for (const failure of failures)
    expect(failure).toMatchObject({ refused: false, retryAfterMs: expect.any(Number) });
  const { porkbun, vercel } = await given429s();
  expect(Math.min(porkbun, vercel)).toBeGreaterThan(0);
});

test("checks beyond the limit wait their turn", async () => {
  const failures = await rush(twoWorkers(), 12, ({ registrar }, name) =>
    registrar.checkOrder(orderOf(name), ample()),
  );
  expect(failures).toEqual([]);
  expect(await given429s()).toEqual({ porkbun: 0, vercel: 0 });
});

test("a wait that would pass the deadline fails without calling the provider", async () => {
  const failures = await rush(twoWorkers(), 12, ({ registrar }, name) => {
    const names = Array.from({ length: 20 }, (_, index) => index + name);
    return registrar.priceDomains(names, deadlineIn(20_000));
  });
  expect(failures).toEqual([TOLD_TO_WAIT, TOLD_TO_WAIT]);
  expect(await sandbox.resources()).toMatchObject({ calls: 10, rateLimited: { porkbun: 0 } });
});

test("a rush of additions leaves room for removals", async () => {
  const workers = twoWorkers();
  const failures = await rush(workers, 55, ({ hosting }, name) => hosting.attach(name, deadlineIn(20_000)));
  expect(failures).toEqual(Array(15).fill(TOLD_TO_WAIT));
  expect(await rush(workers, 10, ({ hosting }, name) => hosting.detach(name, deadlineIn(20_000)))).toEqual(
    [],
  );
  expect(await sandbox.resources()).toMatchObject({
    hostedDomains: { length: 60 },
    rateLimited: { vercel: 0 },
  });
});

test("the hourly and daily limits are settings", async () => {
  const workers = twoWorkers({ AWNING_VERCEL_ADDS_PER_HOUR: "2", AWNING_PORKBUN_ORDERS_PER_DAY: "1" });
  expect(await rush(workers, 2, ({ hosting }, name) => hosting.attach(name, ample()))).toEqual([
    TOLD_TO_WAIT,
  ]);
  expect(await rush(workers, 2, ({ registrar }, name) => registrar.register(orderOf(name), ample()))).toEqual(
    [TOLD_TO_WAIT],
  );
});
