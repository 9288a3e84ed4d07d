import { setTimeout as sleep } from "node:timers/promises";
import type { Chain } from "@awning/chain";
import type { Database, RelayerTransaction } from "@awning/db";
import type { Log } from "@awning/runtime";
import { type Hex, parseTransaction, type TransactionSerializedEIP1559, toHex } from "viem";
import { type Fees, MAX_MARKUP } from "./fees.ts";
import type { Outbox } from "./outbox.ts";

const TICK_MS = 500;

/** Gets stored transactions mined: it resends those that the node lacks, and reprices one that blocks the rest. */
export function startRecovery(parts: {
  db: Database;
  chain: Chain;
  outbox: Outbox;
  readFees(): Promise<Fees>;
  ceiling: bigint;
  stuckAfterMs: number;
  log: Log;
}) {
  const { db, chain, outbox, readFees, ceiling, stuckAfterMs, log } = parts;
  const ageOf = ({ createdAt }: RelayerTransaction) => Date.now() - createdAt.getTime();
  // True at start, for what an earlier process left.
  let mayHaveWork = true;
  let stopped = false;

  async function replace(stuck: RelayerTransaction) {
    const old = parseTransaction(toHex(stuck.raw) as TransactionSerializedEIP1559);
    const market = await readFees();
    // A node takes a replacement only if both fees rise by a tenth.
    const raise = (fee: keyof Fees) => {
      const raised = ((old[fee] ?? 0n) * 9n) / 8n + 1n;
      return raised > market[fee] ? raised : market[fee];
    };
    const fees = { maxFeePerGas: raise("maxFeePerGas"), maxPriorityFeePerGas: raise("maxPriorityFeePerGas") };
    // Far above the market, the fee is not why it is stuck.
    if (fees.maxFeePerGas > ceiling || fees.maxFeePerGas > market.maxFeePerGas * MAX_MARKUP) return;
    const { to, data, gas } = old;
    const { nonce, revision } = stuck;
    await outbox.broadcast(
      await outbox.signAndStore(db, { to, data, gas, nonce, revision: revision + 1, ...fees }),
    );
  }

  async function recover() {
    const unmined = await outbox.from(await outbox.minedCount());
    if (unmined.length > 0) mayHaveWork = true;
    for (const transaction of unmined.filter((candidate) => ageOf(candidate) > TICK_MS)) {
      const known = await chain.client.request({
        method: "eth_getTransactionByHash",
        params: [transaction.hash as Hex],
      });
      if (!known) await outbox.broadcast(transaction);
      const blocksTheRest = transaction === unmined[0] && ageOf(transaction) > stuckAfterMs;
      if (blocksTheRest) await replace(transaction);
    }
  }

  async function keepRecovering() {
    for (; !stopped; await sleep(TICK_MS)) {
      if (!mayHaveWork) continue;
      mayHaveWork = false;
      await recover().catch((error) => {
        mayHaveWork = true;
        log.warn({ err: error }, "recovery failed, and will run again");
      });
    }
  }
  const running = keepRecovering();

  return {
    /** An idle facilitator asks the node nothing, so whoever waits for a transaction says so. */
    wake() {
      mayHaveWork = true;
    },
    async stop() {
      stopped = true;
      await running;
    },
  };
}
