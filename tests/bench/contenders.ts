import { fork } from "node:child_process";
import { once } from "node:events";
import { fundUsdc, startChain } from "@awning/local";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { type Awning, call, usd } from "../support/index.ts";

export const BUYERS = Array.from({ length: 256 }, () => ({
  account: privateKeyToAccount(generatePrivateKey()),
}));

/** A seller and its facilitator. */
export interface Contender {
  name: string;
  facilitatorUrl: string;
  buyUrls: string[];
  /** Returns the chain that the next round runs on. */
  beginRound(): Promise<{ rpcUrl: string }>;
}

/** The payees get some too: the first transfer to an empty account costs more gas. */
async function fundAll(chain: { rpcUrl: string }, payees: `0x${string}`[]) {
  const addresses = [...BUYERS.map(({ account }) => account.address), ...payees];
  await Promise.all(addresses.map((address) => fundUsdc(chain, address, usd(10_000))));
}

async function startServer(file: string, settings: object) {
  const child = fork(new URL(file, import.meta.url), [JSON.stringify(settings)]);
  const [port] = await once(child, "message");
  return { url: `http://127.0.0.1:${port}`, stop: () => child.kill() };
}

/** anvil slows as its chain grows, and the stock stack suffers most, so it gets a new chain for each round. */
export async function startStock(blockTime: number) {
  const payTo = privateKeyToAccount(generatePrivateKey()).address;
  let chain = await startChain({ blockTime });
  const facilitator = await startServer("stock-facilitator.ts", chain);
  const seller = await startServer("stock-seller.ts", { facilitatorUrl: facilitator.url, payTo });

  return {
    name: "stock",
    facilitatorUrl: facilitator.url,
    buyUrls: [`${seller.url}/buy`],
    async beginRound() {
      await chain.stop();
      chain = await startChain({ blockTime });
      await call("PUT", `${facilitator.url}/chain`, { body: chain });
      await fundAll(chain, [payTo]);
      return chain;
    },
    async stop() {
      seller.stop();
      facilitator.stop();
      await chain.stop();
    },
  };
}

/** Awning keeps one chain throughout, as `npm start` runs it. */
export async function awningSelling(awning: Awning, shopCount: number): Promise<Contender> {
  const shops = [];
  while (shops.length < shopCount) {
    const some = Math.min(8, shopCount - shops.length);
    shops.push(...(await Promise.all(Array.from({ length: some }, () => awning.shop({ priceUsd: 0.01 })))));
  }
  await fundAll(
    awning.stack,
    shops.map(({ payTo }) => payTo),
  );
  return {
    name: "Awning",
    facilitatorUrl: awning.stack.facilitator,
    buyUrls: shops.map(({ offer }) => offer.buyUrl),
    beginRound: async () => awning.stack,
  };
}
