import type { Chain } from "@awning/chain";
import type { Database, RelayerTransaction, Transaction } from "@awning/db";
import type { Log } from "@awning/runtime";
import { keccak } from "hash-wasm";
import {
  type Hex,
  type PrivateKeyAccount,
  parseSignature,
  serializeTransaction,
  type TransactionSerializableEIP1559,
} from "viem";

const toBytes = (hex: Hex) => Buffer.from(hex.slice(2), "hex");

/** A batch is tens of kilobytes, which viem's keccak takes milliseconds over. */
async function keccak256(data: Hex): Promise<Hex> {
  return `0x${await keccak(toBytes(data), 256)}`;
}

export type Outbox = ReturnType<typeof createOutbox>;

/** The relayer's transactions. Each is signed and stored before it is sent, so a crash can only delay it. */
export function createOutbox({
  db,
  chain,
  account,
  log,
}: {
  db: Database;
  chain: Chain;
  account: PrivateKeyAccount;
  log: Log;
}) {
  const { client, rail } = chain;
  const own = { network: rail.network, relayer: account.address.toLowerCase() };

  return {
    async signAndStore(
      tx: Transaction,
      {
        revision,
        ...request
      }: Omit<TransactionSerializableEIP1559, "chainId"> & { nonce: number; revision: number },
    ) {
      const unsigned = { ...request, type: "eip1559", chainId: rail.chainId } as const;
      const signature = await account.sign({ hash: await keccak256(serializeTransaction(unsigned)) });
      const raw = serializeTransaction(unsigned, parseSignature(signature));
      const stored = {
        ...own,
        nonce: request.nonce,
        revision,
        hash: await keccak256(raw),
        raw: toBytes(raw),
      };
      await tx.relayerTransaction.createMany({ data: stored });
      return stored;
    },

    /** False when the node did not take it. That loses nothing: recovery sends the stored bytes again. */
    async broadcast({ raw, hash }: Pick<RelayerTransaction, "raw" | "hash">): Promise<boolean> {
      try {
        await client.request({
          method: "eth_sendRawTransaction",
          params: [`0x${Buffer.from(raw).toString("hex")}`],
        });
        return true;
      } catch (error) {
        log.warn(
          { hash, reason: (error as { details?: string }).details },
          "the node did not take a transaction",
        );
        return false;
      }
    },

    /** The next free nonce. Replicas that share the account take turns until the caller's transaction ends. */
    async takeNonce(tx: Transaction, minedCount: number): Promise<number> {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${own.relayer}, 0))`;
      const last = await tx.relayerTransaction.findFirst({
        where: own,
        orderBy: { nonce: "desc" },
        select: { nonce: true },
      });
      return Math.max(minedCount, (last?.nonce ?? -1) + 1);
    },

    /** How many of the account's transactions are mined, which is also the first nonce that is not. */
    minedCount: () => client.getTransactionCount({ address: account.address }),

    /** The latest revision at each nonce from this one on. */
    from: (nonce: number) =>
      db.relayerTransaction.findMany({
        where: { ...own, nonce: { gte: nonce } },
        orderBy: [{ nonce: "asc" }, { revision: "desc" }],
        distinct: "nonce",
        take: 256,
      }),

    async hashesAt(nonce: number): Promise<Hex[]> {
      const revisions = await db.relayerTransaction.findMany({
        where: { ...own, nonce },
        select: { hash: true },
      });
      return revisions.map(({ hash }) => hash as Hex);
    },
  };
}
