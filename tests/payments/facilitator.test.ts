// The facilitator alone, as an outside seller meets it.
import { BASE, connectChain, readOutcomes } from "@awning/chain";
import { ExactEvmPayload } from "@awning/contracts";
import { chainClient, fundedWallet, startChain, startPostgres, usdcBalance } from "@awning/local";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "@jest/globals";
import { parseEther } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { call, sign, startProxy, usd } from "../support/index.ts";
import { newAccount, quoteFor, submitDirectly } from "../support/on-chain.ts";
import { relaying } from "./facilitator/relaying.ts";
import { routes } from "./facilitator/routes.ts";
import { startService } from "./start-service.ts";

const relayerKey = generatePrivateKey();
const node = await startProxy();

const world = {
  node,
  apiKey: "a key that only this seller holds",
  relayer: privateKeyToAddress(relayerKey),

  startReplica: (settings = {}) =>
    startService("facilitator", {
      AWNING_DATABASE_URL: world.postgres.databaseUrl,
      AWNING_RPC_URL: node.url,
      AWNING_RELAYER_PRIVATE_KEY: relayerKey,
      AWNING_FACILITATOR_KEY: world.apiKey,
      ...settings,
    }),

  ask: (path: string, body?: unknown, { url } = world.facilitator) =>
    call(body === undefined ? "GET" : "POST", url + path, {
      body,
      headers: { authorization: `Bearer ${world.apiKey}` },
    }),

  /** The relayer's transactions, mined or not. */
  broadcasts: () => world.client.getTransactionCount({ address: world.relayer, blockTag: "pending" }),

  /** A new payee and a new buyer. `request` is the body of /verify and /settle for a payment of $1. */
  async sale(dollars = 100) {
    const payTo = newAccount().address;
    const buyer = await fundedWallet(world.chain, usd(dollars));
    const quote = quoteFor(payTo, usd(1));
    const [terms] = quote.accepts;
    const { amount: maxAmountRequired, ...shared } = terms;
    const termsV1 = { ...shared, network: BASE.legacyName, maxAmountRequired, resource: "http://localhost/" };

    async function request({ from = buyer, required, ...options } = {}) {
      const { envelope } = await sign(from, "", { quote, ...options });
      const paymentRequirements = { ...(envelope.x402Version === 2 ? terms : termsV1), ...required };
      return { x402Version: envelope.x402Version, paymentPayload: envelope, paymentRequirements };
    }
    return {
      buyer,
      payTo,
      request,
      requests: (count: number) => Promise.all(Array.from({ length: count }, () => request())),
      received: () => usdcBalance(world.chain, payTo),
    };
  },
};

beforeAll(async () => {
  world.chain = await startChain();
  world.postgres = await startPostgres();
  world.client = chainClient(world.chain);
  node.target = world.chain.rpcUrl;
  await world.client.setBalance({ address: world.relayer, value: parseEther("100") });
  world.facilitator = await world.startReplica();
}, 180_000);
afterEach(() => {
  node.rule = undefined;
});
afterAll(async () => {
  await world.facilitator?.kill();
  node.close();
  await Promise.all([world.chain?.stop(), world.postgres?.stop()]);
});

test("a nonce that was spent long before its claim pays nothing, and does not stay unknown", async () => {
  const payment = await sign(await fundedWallet(world.chain, usd(1)), "", {
    quote: quoteFor(newAccount().address, usd(1)),
  });
  const tx = await submitDirectly(world.chain, payment);
  const chain = connectChain({
    AWNING_NETWORK: BASE.network,
    AWNING_RPC_URL: world.chain.rpcUrl,
    AWNING_CONFIRMATIONS: 1,
    AWNING_LOG_RANGE: 2,
  });
  const { authorization } = ExactEvmPayload.parse(payment);
  const outcomeIfClaimedIn = async (ms: number) =>
    (await readOutcomes(chain, [{ authorization, since: new Date(Date.now() + ms) }]))[0];
  expect(await outcomeIfClaimedIn(0)).toEqual({ state: "paid", tx });
  expect(await outcomeIfClaimedIn(2 * 3_600_000)).toEqual({ state: "spent_otherwise" });
});

describe("routes", () => routes(world));
describe("relaying", () => relaying(world));
