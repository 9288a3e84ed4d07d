import { setTimeout as sleep } from "node:timers/promises";
import { type Chain, type ReceiptProofs, readReceiptProofs } from "@awning/chain";
import type { Database, Transaction } from "@awning/db";
import type { Log } from "@awning/runtime";
import { type Hex, parseGwei } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import type { Settings } from "../settings.ts";
import type { Batch } from "../transfer.ts";
import { createFeeReader } from "./fees.ts";
import { createOutbox } from "./outbox.ts";
import { startRecovery } from "./recovery.ts";

/** Under the time that sellers' clients wait for /settle. */
const RECEIPT_WAIT_MS = 15_000;
const SLOWEST_POLL_MS = 40;
/** After this long, look also for replacements. */
const WIDER_LOOK_MS = 3_000;

export interface Sent {
  nonce: number;
  hash: Hex;
}

/** `lost`: another transaction took its nonce. */
export type Mining = ReceiptProofs | "pending" | "lost";

export type Relayer = ReturnType<typeof createRelayer>;

/** The account that pays the gas. */
export function createRelayer({
  db,
  chain,
  log,
  settings,
}: {
  db: Database;
  chain: Chain;
  log: Log;
  settings: Settings;
}) {
  const account = privateKeyToAccount(settings.AWNING_RELAYER_PRIVATE_KEY);
  const ceiling = parseGwei(`${settings.AWNING_MAX_FEE_GWEI}`);
  const readFees = createFeeReader(chain, { relayer: account.address, ceiling });
  const outbox = createOutbox({ db, chain, account, log });
  const stuckAfterMs = settings.AWNING_REPLACE_AFTER_MS;
  const recovery = startRecovery({ db, chain, outbox, readFees, ceiling, stuckAfterMs, log });
  const watches = new Map<Hex, Promise<Mining>>();

  async function lookAtAllRevisions(nonce: number): Promise<Mining> {
    // The count first: if it is past the nonce, one of the receipts must exist by now.
    const minedCount = await outbox.minedCount();
    const receipts = await Promise.all(
      (await outbox.hashesAt(nonce)).map((hash) => readReceiptProofs(chain, hash)),
    );
    return receipts.find(Boolean) ?? (minedCount > nonce ? "lost" : "pending");
  }

  async function watch({ nonce, hash }: Sent): Promise<Mining> {
    const startedAt = Date.now();
    for (
      let pauseMs = 2;
      Date.now() - startedAt < RECEIPT_WAIT_MS;
      pauseMs = Math.min(pauseMs * 1.5, SLOWEST_POLL_MS)
    ) {
      const isLate = Date.now() - startedAt > WIDER_LOOK_MS;
      // A node that is down decides nothing.
      const mining = await (isLate ? lookAtAllRevisions(nonce) : readReceiptProofs(chain, hash)).catch(
        () => undefined,
      );
      if (mining && mining !== "pending") return mining;
      recovery.wake();
      await sleep(isLate ? 250 : pauseMs);
    }
    return "pending";
  }

  return {
    address: account.address,
    stop: recovery.stop,

    /** Throws when the relayer could not pay for a settlement now. */
    requireGas: async () => void (await readFees()),

    /** `record` runs in the transaction that stores the signed bytes. If it throws, nothing is sent. */
    async send({ call }: Batch, record: (tx: Transaction, hash: Hex) => Promise<void>): Promise<Sent> {
      const [fees, minedCount] = await Promise.all([readFees(), outbox.minedCount()]);
      recovery.wake();
      const stored = await db.$transaction(async (tx) => {
        const nonce = await outbox.takeNonce(tx, minedCount);
        const transaction = await outbox.signAndStore(tx, { ...call, ...fees, nonce, revision: 0 });
        await record(tx, transaction.hash);
        return transaction;
      });
      await outbox.broadcast(stored);
      return { nonce: stored.nonce, hash: stored.hash };
    },

    /** Waits for whichever revision of a transaction is mined. All who wait for one share the polling. */
    mined(sent: Sent): Promise<Mining> {
      const running = watches.get(sent.hash) ?? watch(sent).finally(() => watches.delete(sent.hash));
      watches.set(sent.hash, running);
      return running;
    },
  };
}
