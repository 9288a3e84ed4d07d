import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ATOMIC_PER_DOLLAR, formatUsd, OpenedPro, Plan, Purchased } from "@awning/contracts";
import { privateKeyToAddress } from "viem/accounts";
import type { z } from "zod";
import { fundedWallet, fundUsdc, payingFetch, usdcBalance } from "./chain/wallets.ts";
import { type Secrets, secretsFile } from "./secrets.ts";
import type { Env } from "./services.ts";
import type { StackAddresses } from "./stack-addresses.ts";

const SENTENCE = "A bakery called Rye & Shine in Portland, selling sourdough loaves for $9";
const POCKET_MONEY = 100n * ATOMIC_PER_DOLLAR;

interface SampleOptions {
  stack: StackAddresses;
  secrets: Secrets;
  env: Env;
  print: (line: string) => void;
}

async function read<Schema extends z.ZodType>(schema: Schema, answer: Promise<Response>) {
  const response = await answer;
  if (response.ok) return schema.parse(await response.json());
  throw new Error(`The sample failed: ${response.url} answered ${response.status} ${await response.text()}`);
}

async function openAndBuy({ stack, secrets, print }: SampleOptions) {
  const owner = privateKeyToAddress(secrets.sampleOwnerKey);
  const [buyer] = await Promise.all([
    fundedWallet(stack, POCKET_MONEY),
    fundUsdc(stack, owner, POCKET_MONEY),
  ]);
  const balances = () => Promise.all([usdcBalance(stack, stack.treasury), usdcBalance(stack, owner)]);
  const say = (label: string, text: string) => print(`   ${label.padEnd(17)}${text}`);

  print(`\n1. Plan: "${SENTENCE}"`);
  const plan = await read(
    Plan,
    fetch(`${stack.gateway}/v1/plan`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-awning-plugin-key": stack.pluginKey },
      body: JSON.stringify({ sentence: SENTENCE, ownerWallet: owner }),
    }),
  );
  print(`   ${plan.business.name}: ${plan.business.tagline}`);
  for (const { title, priceAtomic } of plan.business.offers) say(formatUsd(BigInt(priceAtomic)), title);

  print(`\n2. Open on Pro as ${plan.recommendedDomain}, with a signed x402 payment from the owner`);
  const [treasuryAtFirst] = await balances();
  const opened = await read(OpenedPro, payingFetch(secrets.sampleOwnerKey)(plan.openUrl, { method: "POST" }));
  const { business } = opened;
  for (const { name, status, ms } of opened.steps) say(name, `${status} in ${ms} ms`);
  say("phone line", `${business.phone}`);
  say("transaction", opened.receipts.tx);
  const [treasury, ownerBeforeSale] = await balances();
  say("treasury's USDC", `${formatUsd(treasuryAtFirst)} → ${formatUsd(treasury)}`);

  const offer = business.offers.find(({ priceCheck }) => !priceCheck);
  if (!offer) throw new Error("The sample failed: the shop has no offer at the price in its sentence.");
  print(`\n3. Buy "${offer.title}" from another wallet`);
  const { order, receipt } = await read(Purchased, buyer.fetch(offer.buyUrl, { method: "POST" }));
  say("order", `${order.id} is ${order.status}; the buyer shows ${order.fulfillment.code}`);
  say("transaction", receipt.tx);
  const [, ownerAfterSale] = await balances();
  say("owner's USDC", `${formatUsd(ownerBeforeSale)} → ${formatUsd(ownerAfterSale)}`);

  print(`\n${business.name} is open.`);
  say("Shop", stack.site.replace("//", `//${business.slug}.`));
  say("Owner's desk", `${stack.site}/desk/${business.slug}`);
  say("Owner token", `${opened.ownerToken} (shown only now)`);
  say(
    "The opening",
    `${stack.temporalUi}/namespaces/default/workflows/${encodeURIComponent(opened.workflowId)}`,
  );
}

/**
 * Returns the sample to run, unless the data folder has had it. Call it before the folder has secrets: it marks a
 * new folder as owing the sample, and only a finished sample clears the mark.
 */
export function owedSample(dataDir: string): ((options: SampleOptions) => Promise<void>) | undefined {
  const mark = join(dataDir, "sample-owed");
  if (!existsSync(secretsFile(dataDir))) writeFileSync(mark, "");
  if (!existsSync(mark)) return undefined;
  return async (options) => {
    if (options.env.AWNING_REAL_PROVIDERS === "1")
      return options.print(
        "No sample shop: with AWNING_REAL_PROVIDERS=1 it would buy a real domain and number.",
      );
    await openAndBuy(options);
    rmSync(mark);
  };
}
