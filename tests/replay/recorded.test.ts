import { readFileSync } from "node:fs";
import { replayHistory } from "@awning/replay";
import * as workflows from "@awning/workflows";
import { beforeAll, expect, test } from "@jest/globals";
import { bundleWorkflows, fixtureNames, fixturePath, quietTemporal } from "./fixtures.ts";
import { decodedText } from "./history-text.ts";

const read = (name: string) => readFileSync(fixturePath(name), "utf8");
let code: Awaited<ReturnType<typeof bundleWorkflows>>;

beforeAll(async () => {
  quietTemporal();
  code = await bundleWorkflows();
});

test.each(fixtureNames())("the recorded history %s replays", async (name) => {
  const { events } = await replayHistory(fixturePath(name), code);
  expect(events).toBe(JSON.parse(read(name)).events.length);
});

test("every workflow type has a recorded history", () => {
  const recorded = fixtureNames().map(
    (name) => JSON.parse(read(name)).events[0].workflowExecutionStartedEventAttributes.workflowType.name,
  );
  expect(Object.keys(workflows).filter((type) => !recorded.includes(type))).toEqual([]);
});

test.each([
  ["another activity for a step", "open", 'run: "buyPhone"', 'run: "connectPhone"'],
  ["undos in another order", "open-refused-at-dns", "toUndo.unshift(step)", "toUndo.push(step)"],
])("an incompatible change fails the replay: %s", async (_, name, before, after) => {
  expect(code.workflowBundle.code).toContain(before);
  const workflowBundle = { code: code.workflowBundle.code.replace(before, after) };
  await expect(replayHistory(fixturePath(name), { workflowBundle })).rejects.toMatchObject({
    name: "DeterminismViolationError",
  });
});

test("no recorded history names a process, a host or a path", () => {
  const traces = /identity"|\d+@[a-z]|node_modules|file:\/\/|\.[jt]s:\d+/i;
  expect(fixtureNames().filter((name) => traces.test(decodedText(read(name))))).toEqual([]);
});
