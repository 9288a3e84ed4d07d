import { afterEach, beforeEach, expect, jest, test } from "@jest/globals";
import * as fc from "fast-check";
import { EAGER_GROUPS, type GroupingRule, grouped } from "./grouped.ts";

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const SEEDED = { seed: 402, numRuns: 60 };
const rules = fc.record({
  maxSize: fc.integer({ min: 1, max: 8 }),
  maxInFlight: fc.integer({ min: 1, max: 4 }),
  fillSize: fc.integer({ min: 1, max: 8 }),
  maxWaitMs: fc.nat(30),
});
/** A group takes as long as its first item says, and fails if any item does. */
const arrivals = fc.array(
  fc.record({ atMs: fc.nat(100), takesMs: fc.nat(60), fails: fc.nat(9).map((n) => n === 0) }),
  { maxLength: 30, size: "max" },
);

async function simulate(
  rule: GroupingRule,
  items: Array<{ atMs: number; takesMs: number; fails?: boolean }>,
) {
  const after = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const startedAt = performance.now();
  const [groups, arrived] = [[], []];
  let inFlight = 0;

  const submit = grouped(async (members: number[]) => {
    groups.push({ members, atMs: performance.now() - startedAt, inFlight: ++inFlight });
    await after(items[members[0]].takesMs);
    inFlight--;
    if (members.some((member) => items[member].fails)) throw members;
    return members.map((member) => `result ${member}`);
  }, rule);

  const outcomes = items.map(() => "unanswered");
  for (const [index, { atMs }] of items.entries()) {
    setTimeout(async () => {
      arrived.push(index);
      outcomes[index] = await submit(index).catch((failedGroup) => failedGroup);
    }, atMs);
  }
  await jest.runAllTimersAsync();
  return { groups, arrived, outcomes };
}

test("each item runs once, in order and within the limits, and gets its own result or its group's failure", async () => {
  await fc.assert(
    fc.asyncProperty(rules, arrivals, async (rule, items) => {
      const { groups, arrived, outcomes } = await simulate(rule, items);
      expect(groups.flatMap(({ members }) => members)).toEqual(arrived);
      for (const { members, inFlight } of groups) {
        expect(members.length).toBeGreaterThan(0);
        expect(members.length).toBeLessThanOrEqual(rule.maxSize);
        expect(inFlight).toBeLessThanOrEqual(rule.maxInFlight);
        const failed = members.some((member) => items[member].fails);
        for (const member of members) expect(outcomes[member]).toEqual(failed ? members : `result ${member}`);
      }
    }),
    SEEDED,
  );
});

test("while there is room in flight, no item waits longer than the rule allows", async () => {
  await fc.assert(
    fc.asyncProperty(rules, arrivals, async (rule, items) => {
      const { groups } = await simulate({ ...rule, maxInFlight: items.length }, items);
      // A timer that is set by another takes a millisecond, even for no delay.
      for (const { members, atMs } of groups)
        expect(atMs - items[members[0]].atMs).toBeLessThanOrEqual(rule.maxWaitMs + 1);
    }),
    SEEDED,
  );
});

test("an item that arrives alone runs at once, and those behind it share a call", async () => {
  const items = [0, 10, 20, 30].map((atMs) => ({ atMs, takesMs: 500 }));
  expect((await simulate(EAGER_GROUPS, items)).groups).toMatchObject([
    { members: [0], atMs: expect.closeTo(0, -1) },
    { members: [1, 2, 3], atMs: 10 + EAGER_GROUPS.maxWaitMs },
  ]);
});
