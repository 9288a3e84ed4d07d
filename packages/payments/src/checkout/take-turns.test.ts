import { expect, test } from "@jest/globals";
import { takeTurns } from "./take-turns.ts";

test("a task waits for the one before it with its key, and shares only the failures that are shared", async () => {
  const inTurn = takeTurns((failure) => failure === "outage");
  const [outage, refusal] = [Promise.withResolvers(), Promise.withResolvers()];
  const ran: string[] = [];
  const task = (name: string) => async () => ran.push(name) && name;

  const turns = Promise.allSettled([
    inTurn("a", () => outage.promise),
    inTurn("a", task("after the outage")),
    inTurn("b", () => refusal.promise),
    inTurn("b", task("after the refusal")),
  ]);
  await inTurn("c", task("another key"));
  expect(ran).toEqual(["another key"]);

  outage.reject("outage");
  refusal.reject("refusal");
  expect((await turns).map(({ value, reason }) => value ?? reason)).toEqual([
    "outage",
    "outage",
    "refusal",
    "after the refusal",
  ]);
  expect(await inTurn("a", task("later"))).toBe("later");
});
