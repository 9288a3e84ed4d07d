import { BASE } from "@awning/chain";
import { type Hex, parseAbi } from "viem";
import type { Awning } from "../support/index.ts";

const EVENTS = parseAbi([
  "event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce)",
  "event Transfer(address indexed from, address indexed to, uint256 value)",
]);
const BLOCKS_AT_ONCE = 200n;

export type World = Awaited<ReturnType<typeof observe>>;

/** Every transfer by authorization on the chain. It shares no code with Awning's own reading of it. */
async function readTransfers({ chain }: Awning) {
  const transfers: Array<{ from: Hex; to: Hex; value: bigint; nonce: Hex; tx: Hex }> = [];
  const head = await chain.getBlockNumber();
  for (let fromBlock = 0n; fromBlock <= head; fromBlock += BLOCKS_AT_ONCE) {
    const toBlock = fromBlock + BLOCKS_AT_ONCE > head ? head : fromBlock + BLOCKS_AT_ONCE - 1n;
    const logs = await chain.getLogs({ address: BASE.asset, events: EVENTS, fromBlock, toBlock });
    for (const [index, { eventName, args, transactionHash: tx }] of logs.entries()) {
      if (eventName !== "AuthorizationUsed") continue;
      const { from, to, value } = logs[index + 1].args;
      transfers.push({ from: from.toLowerCase(), to: to.toLowerCase(), value, nonce: args.nonce, tx });
    }
  }
  return transfers;
}

async function readOrders({ api }: Awning, { slug, token }) {
  const orders = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await api("GET", `/v1/orders?slug=${slug}&limit=200&cursor=${cursor}`, undefined, {
      token,
    });
    orders.push(...body.orders);
    cursor = body.nextCursor;
  }
  return orders;
}

/** What the chain, the providers, the owners and the public can see. None of it is read from Awning's tables. */
export async function observe(awning: Awning, { shops, plannedSlugs }: { shops; plannedSlugs: string[] }) {
  const businesses = [];
  for (const slug of [...plannedSlugs, ...shops.map((shop) => shop.slug)]) {
    // A suspended shop does not show its phone.
    await awning.admin("POST", `/v1/admin/businesses/${slug}/status`, { action: "restore", reason: "Test" });
    businesses.push((await awning.api("GET", `/v1/businesses/${slug}`)).body.business);
  }
  return {
    treasury: awning.stack.treasury.toLowerCase(),
    transfers: await readTransfers(awning),
    resources: await awning.resources(),
    orders: (await Promise.all(shops.map((shop) => readOrders(awning, shop)))).flat(),
    businesses,
    shops,
  };
}
