import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { writePrivateFile } from "../write-private-file.ts";
import type { ChainClient } from "./client.ts";

const TICK_MS = 250;
const QUIET_MS = 500;
const SAVE_EVERY_MS = 60_000;
/** A chain that is days long takes seconds to save, so it is saved less often. */
const MOST_TIME_SPENT_SAVING = 0.01;

/** anvil's own periodic dump writes in place, so a crash during one would lose the chain. */
export async function saveChain(client: ChainClient, stateFile: string): Promise<void> {
  const gzipped = Buffer.from((await client.dumpState()).slice(2), "hex");
  writePrivateFile(stateFile, await promisify(gunzip)(gzipped));
}

/**
 * Mines an empty block in each second that has none, so that the chain's clock follows the wall's. Given a file,
 * it also saves the chain there. A save serialises every block, so it waits for a lull in transactions, or a minute.
 * Returns the function that stops it.
 */
export function keepChain(
  client: ChainClient,
  { stateFile, onError }: { stateFile?: string; onError: (error: unknown) => void },
): () => Promise<void> {
  let seenBlock: bigint | undefined;
  let unsavedTransactionAt: number | undefined;
  let saveDueAt = Date.now() + SAVE_EVERY_MS;
  let minedAt = 0;

  async function hasNewTransactions(head: bigint): Promise<boolean> {
    const since = seenBlock ?? head - 1n;
    seenBlock = head;
    for (let blockNumber = head; blockNumber > since; blockNumber--)
      if ((await client.getBlockTransactionCount({ blockNumber })) > 0) return true;
    return false;
  }

  async function tick() {
    const head = await client.getBlockNumber();
    if (head !== seenBlock) minedAt = Date.now();
    if (await hasNewTransactions(head)) unsavedTransactionAt = Date.now();

    // With timed blocks, or with mining paused by a test, blocks are not this loop's to make.
    if (Date.now() - minedAt >= 1000 - TICK_MS && (await client.getAutomine()))
      await client.mine({ blocks: 1 });

    const isLull = unsavedTransactionAt !== undefined && Date.now() - unsavedTransactionAt >= QUIET_MS;
    if (stateFile && (isLull || Date.now() >= saveDueAt)) {
      const startedAt = Date.now();
      await saveChain(client, stateFile);
      unsavedTransactionAt = undefined;
      saveDueAt = Date.now() + Math.max(SAVE_EVERY_MS, (Date.now() - startedAt) / MOST_TIME_SPENT_SAVING);
    }
  }

  let isKeeping = true;
  const loop = (async () => {
    while (isKeeping) {
      await tick().catch(onError);
      if (isKeeping) await sleep(TICK_MS);
    }
  })();
  return () => {
    isKeeping = false;
    return loop;
  };
}
