import { once } from "node:events";
import { nowInSeconds } from "@awning/chain";
import { Refusal } from "@awning/contracts";
import { afterEach, expect, jest, test } from "@jest/globals";
import { workOnClaim } from "./work.ts";

afterEach(() => jest.useRealTimers());

test.each([
  [25, 15],
  [300, 60],
])("with %i s of validity, work that is allowed a minute ends after %i s", async (validFor, seconds) => {
  jest.useFakeTimers();
  const settlement = { abandon: jest.fn(async () => {}) };
  const run = jest.fn(() => new Promise(() => {}));
  const claim = { id: "pay_1", way: {}, pledge: { validBefore: nowInSeconds() + BigInt(validFor) } };
  const endsAt = Date.now() + seconds * 1000;

  const goesOn = workOnClaim({ settlement }, { ...claim, work: { ms: 60_000, run } });
  await jest.advanceTimersByTimeAsync((seconds + 1) * 1000);
  expect(run.mock.calls[0][0].deadline.at).toBe(endsAt);
  expect(settlement.abandon).toHaveBeenCalledWith(
    "pay_1",
    expect.objectContaining({ error: "work_timed_out" }),
  );
  expect(await goesOn).toBe(false);
});

test.each([
  ["at its deadline ends as timed out, which counts as a loss", true, "work_timed_out"],
  ["sooner keeps its own error", false, "not_found"],
])("costly work that fails %s", async (_, waits, error) => {
  const settlement = { abandon: jest.fn(async () => {}) };
  const db = { $queryRaw: async () => [{ covers: true }] };
  async function run({ deadline }) {
    if (waits) await once(deadline.signal, "abort");
    throw new Refusal("not_found", "The provider gave nothing.");
  }
  const claim = { id: "pay_1", way: {}, pledge: { validBefore: nowInSeconds() + 300n } };

  await workOnClaim({ db, settlement }, { ...claim, work: { ms: waits ? 20 : 60_000, isCostly: true, run } });
  expect(settlement.abandon).toHaveBeenCalledWith("pay_1", expect.objectContaining({ error }));
});
