// Quote, approve, sign, store, and only then send.
import { randomUUID } from "node:crypto";
import { formatUsd } from "@awning/contracts";
import { x402Client, x402HTTPClient } from "@x402/core/client";
import { ExactEvmScheme } from "@x402/evm/exact/client";
import { z } from "zod";
import { declined, hasTerminal, saysYes } from "../ask.ts";
import { Failure } from "../failure.ts";
import { parseOptions, SpendingLimit } from "../input.ts";
import { columns, type Output, type Report } from "../output.ts";
import type { Target } from "../target.ts";
import { loadWallet, walletRail } from "../wallet.ts";
import { collect, WaitOptions } from "./collect.ts";
import { fetchQuote, type Quote } from "./quote.ts";
import { storedPayments } from "./stored-payments.ts";

export interface PayOptions {
  yes?: boolean;
  max?: string;
  wait: string;
}

const Limits = WaitOptions.extend({
  yes: z.boolean().optional(),
  max: SpendingLimit.optional(),
});

interface Purchase {
  subject: string;
  asked: object;
  /** Where to pay. It is not called when an earlier run's payment is resent. */
  prepare(): Promise<{
    url: string;
    body: object;
    planId?: string;
    isTool?: boolean;
    check?(quote: Quote): void;
  }>;
}

async function requireApproval({ amount }: Quote, { yes, max }: z.output<typeof Limits>): Promise<void> {
  const price = formatUsd(amount);
  if (max !== undefined && amount > max)
    throw declined("over_max", `The price is ${price}, over --max ${formatUsd(max)}. Nothing was charged.`);
  if (yes) return;
  if (!hasTerminal())
    throw declined("not_confirmed", `There is no terminal to ask on. To pay, add --yes --max '${price}'.`);
  if (!(await saysYes(`Pay ${price}?`))) throw declined("declined", "Nothing was charged.");
}

function earlierIsUndecided(description: string): Failure {
  const message = `An earlier payment is undecided (${description}). \`awning resume\` finishes it; nothing new was paid.`;
  return new Failure("undecided", { error: "earlier_payment_undecided", message, charged: null });
}

export async function pay(
  out: Output,
  target: Target,
  purchase: Purchase,
  options: PayOptions,
): Promise<Report> {
  const limits = parseOptions(Limits, options);
  const { subject } = purchase;
  const asked = JSON.stringify(purchase.asked);
  const stored = storedPayments(target);

  const earlier = stored.find(subject);
  if (earlier?.asked === asked) return collect(out, target, earlier, { ...limits, resumed: true });
  if (earlier) throw earlierIsUndecided(earlier.description);

  const [wallet, rail] = [await loadWallet(target), walletRail()];
  const { url, body, planId, isTool, check } = await purchase.prepare();
  const quote = await fetchQuote(rail, { url, body });
  check?.(quote);
  out.progress(
    "",
    ...columns([
      ["For", quote.description],
      [
        "Price",
        `${formatUsd(quote.amount)} in USDC, ${target.stack ? "play money" : `on ${rail.legacyName}`}`,
      ],
      ["To", quote.payTo],
      ["From", wallet.address],
    ]),
  );
  await requireApproval(quote, limits);

  const schemes = [{ network: rail.network, client: new ExactEvmScheme(wallet) }];
  // The client's own limit is a dollar or so. The approval above takes its place.
  const client = new x402HTTPClient(x402Client.fromConfig({ schemes, spendControls: false }));
  const signature = client.encodePaymentSignatureHeader(await client.createPaymentPayload(quote.required));
  const headers = { ...signature, "idempotency-key": randomUUID() };
  const payment = { subject, asked, description: quote.description, url, body, headers, planId, isTool };
  if (!stored.keep(payment)) throw earlierIsUndecided("another run has just sent it");
  return collect(out, target, payment, { ...limits, resumed: false });
}
