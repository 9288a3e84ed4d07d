import type { Chain } from "@awning/chain";
import type { Database } from "@awning/db";
import { EAGER_GROUPS, grouped } from "@awning/runtime";
import type { Hex } from "viem";
import { REASONS, type Reason } from "./reasons.ts";
import type { Mining, Relayer, Sent } from "./relayer/relayer.ts";
import { simulate } from "./simulate.ts";
import type { Sponsorship } from "./sponsorship.ts";
import { type Batch, type Transfer, toBatch } from "./transfer.ts";

/** Success has a transaction and no reason. A reason with a transaction is an open outcome, not a refusal. */
export interface Settled {
  transaction?: Hex;
  reason?: Reason;
}

/** Another group, here or in a replica, took one of the payments or the room under a cap. Nothing was sent. */
class Overtaken extends Error {}

function judge(transfer: Transfer, sent: Sent, mining: Mining): Settled {
  if (mining === "pending") return { transaction: sent.hash, reason: REASONS.pending };
  if (mining === "lost") return { transaction: sent.hash, reason: REASONS.transactionFailed };
  const paid = mining.verdictOn(transfer.authorization) === "paid";
  return { transaction: mining.tx, reason: paid ? undefined : REASONS.transactionFailed };
}

/** Settles transfers, those that arrive together in one transaction. Settling one again returns its first result. */
export function createSettler(parts: {
  db: Database;
  chain: Chain;
  relayer: Relayer;
  sponsorship: Sponsorship;
}) {
  const { db, chain, relayer, sponsorship } = parts;
  const underway = new Map<string, { digest: string; settled: Promise<Settled> }>();

  const findEarlier = grouped(async (keys: string[]) => {
    const rows = await db.$queryRaw<Array<Sent & { key: string; digest: string }>>`
      SELECT key, digest, nonce, hash FROM settlements JOIN relayer_transactions ON hash = transaction_hash
      WHERE key = ANY(${keys}::text[])`;
    const byKey = new Map(rows.map((row) => [row.key, row]));
    return keys.map((key) => byKey.get(key));
  });

  async function send(batch: Batch) {
    const { transfers } = batch;
    const sent = await relayer.send(batch, async (tx, hash) => {
      const recorded = await tx.$executeRaw`
        INSERT INTO settlements (key, digest, transaction_hash)
        SELECT *, ${hash} FROM unnest(${transfers.map(({ key }) => key)}::text[], ${transfers.map(({ digest }) => digest)}::text[])
        ON CONFLICT DO NOTHING`;
      if (recorded < transfers.length || !(await sponsorship.spend(tx, transfers))) throw new Overtaken();
    });
    const mining = await relayer.mined(sent);
    if (mining !== "pending" && mining !== "lost") {
      await sponsorship.writeOff(
        transfers.filter(({ authorization }) => mining.verdictOn(authorization) !== "paid"),
      );
    }
    return { sent, mining };
  }

  const sendWithOthers = grouped(async (transfers: Transfer[]) => {
    const { batch, verdictOn } = await simulate(parts, transfers);
    const shared = batch.transfers.length > 0 ? await send(batch) : undefined;
    // Each caller finishes by itself, so that a bad payment delays no other.
    return transfers.map((transfer) => async (): Promise<Settled> => {
      const verdict = await verdictOn(transfer);
      if (verdict !== "together" && verdict !== "alone") return { reason: verdict };
      const { sent, mining } =
        verdict === "together" && shared ? shared : await send(toBatch(chain.rail, [transfer]));
      return judge(transfer, sent, mining);
    });
  }, EAGER_GROUPS);

  async function settle(transfer: Transfer): Promise<Settled> {
    const earlier = await findEarlier(transfer.key);
    if (earlier) {
      const settled = judge(transfer, earlier, await relayer.mined(earlier));
      if (settled.reason !== REASONS.transactionFailed) {
        if (earlier.digest === transfer.digest) return settled;
        return { reason: settled.reason ? REASONS.duplicate : REASONS.nonceUsed };
      }
      // That transaction is over and did not pay it, so another may try.
      await db.settlement.deleteMany({ where: { key: transfer.key, transactionHash: earlier.hash } });
    }
    try {
      // Alone after a failure, so that a wallet which passes simulation and then spoils its batch does so once.
      const settled = await (await sendWithOthers(earlier ? { ...transfer, shares: false } : transfer))();
      // A replica may have sent it meanwhile, and be the very cause of a refusal.
      if (settled.transaction || !(await findEarlier(transfer.key))) return settled;
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
    return settle(transfer);
  }

  return async function settleOnce(transfer: Transfer): Promise<Settled> {
    const { key, digest } = transfer;
    const running = underway.get(key);
    if (running) return running.digest === digest ? running.settled : { reason: REASONS.duplicate };
    const settled = settle(transfer).finally(() => underway.delete(key));
    underway.set(key, { digest, settled });
    return settled;
  };
}
