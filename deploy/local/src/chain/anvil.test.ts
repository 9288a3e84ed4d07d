import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BASE } from "@awning/chain";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { openDataFolder } from "../data-folder.ts";
import { reservePorts } from "../ports.ts";
import { prepareChain } from "./anvil.ts";
import { type ChainClient, chainClient } from "./client.ts";
import { fundedWallet, usdcBalance } from "./wallets.ts";

const folder = openDataFolder();
const reserved = await reservePorts();
let chain: ReturnType<typeof prepareChain>;
let client: ChainClient;

async function start() {
  chain = prepareChain(folder, { port: reserved.ports.chain, blockTime: 0, endowments: [], isSaved: true });
  client = chainClient(chain);
  await chain.start();
}

beforeAll(start);
afterAll(async () => {
  await chain.stop();
  await reserved.release();
  folder.close();
});

const tokenLogs = () => client.getLogs({ address: BASE.asset, fromBlock: 0n });

/** Waits for the keeper's next empty block, and checks that it bears the time at which it was mined. */
async function expectClockToFollowWall() {
  const from = Date.now() / 1000;
  const head = await client.getBlockNumber();
  while ((await client.getBlockNumber()) === head) await sleep(25);
  const timestamp = Number((await client.getBlock()).timestamp);
  expect(timestamp).toBeGreaterThan(from - 2);
  expect(timestamp).toBeLessThan(Date.now() / 1000 + 2);
}

test("a burst of blocks does not push the clock ahead", async () => {
  for (let count = 0; count < 200; count++) await client.mine({ blocks: 1 });
  await expectClockToFollowWall();
});

test("a stop keeps balances, logs and receipts, and the clock catches up", async () => {
  const { address } = await fundedWallet(chain, 5n);
  const logs = await tokenLogs();
  const receipt = await client.getTransactionReceipt({ hash: logs[0].transactionHash });
  await chain.stop();
  // Long enough that a clock which resumed from the last block would be seen to lag.
  await sleep(3_000);
  await start();

  expect(await usdcBalance(chain, address)).toBe(5n);
  expect(await tokenLogs()).toEqual(logs);
  expect(await client.getTransactionReceipt({ hash: receipt.transactionHash })).toEqual(receipt);
  await expectClockToFollowWall();
});

test("a lull saves the chain, so that it outlives SIGKILL", async () => {
  const { address } = await fundedWallet(chain, 9n);
  const { transactionHash } = (await tokenLogs()).at(-1);
  while (!readFileSync(join(folder.dir, "chain.json"), "utf8").includes(transactionHash)) await sleep(50);
  await chain.server.kill("SIGKILL");

  expect(await usdcBalance(chain, address)).toBe(9n);
  await expectClockToFollowWall();
});
