import { afterEach, expect, jest, test } from "@jest/globals";
import { createSources } from "./sources.ts";

afterEach(() => jest.useRealTimers());

test("a source that cannot say what it lacks keeps its last word, and lacks itself until it has one", async () => {
  jest.useFakeTimers();
  const sources = createSources({ log: { warn() {} } });
  const missing = jest.fn();
  const needs = { model: { name: "model", missing, connect() {} } };
  const heard = [];
  for (const word of [undefined, [], undefined, ["a key"], undefined]) {
    missing.mockImplementation(async () => word ?? Promise.reject(new Error("The database is away.")));
    heard.push(await sources.missing(needs));
    jest.advanceTimersByTime(5_000);
  }
  expect(heard).toEqual([["model"], [], [], ["a key"], ["a key"]]);
});
