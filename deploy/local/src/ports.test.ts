import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "@jest/globals";
import { reservePorts } from "./ports.ts";

test("callers at the same moment get different runs", async () => {
  const runs = await Promise.all(Array.from({ length: 100 }, () => reservePorts()));
  await Promise.all(runs.map(({ release }) => release()));
  expect(new Set(runs.map(({ ports }) => ports.gateway)).size).toBe(100);
});

test("a busy port in the run is named", async () => {
  const { ports, release } = await reservePorts();
  const squatter = createServer().listen(ports.chain, "127.0.0.1");
  await once(squatter, "listening");
  await release();
  await expect(reservePorts(ports.gateway).finally(() => squatter.close())).rejects.toThrow(
    `Port ${ports.chain} is in use`,
  );
});
