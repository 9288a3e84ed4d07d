import { ExactEvmScheme } from "@x402/evm/exact/client";
import { x402Client, x402HTTPClient } from "@x402/fetch";
import type { LocalAccount } from "viem";
import { isUsdc, type Proposal } from "./proposal.ts";

/** Puts a payment to the user. */
export type Approve = (payment: {
  amount: bigint;
  payTo: string;
  description: string;
}) => boolean | Promise<boolean>;

/** All that an agent gets of a paid request: no headers. */
export interface PaidResponse {
  status: number;
  content_type: string | null;
  body: unknown;
}

/** Checks the live 402 against a proposal, asks the user, and pays. Undefined when the user declines. */
export async function payProposal(
  { chain, request, payment, expiresAt }: Proposal,
  { account, approve }: { account: LocalAccount; approve: Approve },
): Promise<PaidResponse | undefined> {
  const schemes = [{ network: chain, client: new ExactEvmScheme(account) }];
  const client = new x402HTTPClient(x402Client.fromConfig({ schemes, spendControls: false }));
  const { url, method, body } = request;

  // The body goes only with the payment, so the URL alone has to set the price.
  const probe = await fetch(url, { method, redirect: "error" });
  await probe.body?.cancel();
  if (probe.status !== 402)
    throw new Error(`The proposal is refused: its URL answers ${probe.status}, not 402.`);
  const quote = client.getPaymentRequiredResponse((name) => probe.headers.get(name));
  const terms = quote.accepts.find(
    ({ network, asset, amount }) =>
      network === chain && isUsdc(asset) && BigInt(amount) <= BigInt(payment.maxAmount),
  );
  if (!terms) throw new Error("The proposal is refused: the live 402 asks for more, or for another asset.");

  const description = quote.resource.description ?? url;
  if (!(await approve({ amount: BigInt(terms.amount), payTo: terms.payTo, description }))) return undefined;
  if (Date.parse(expiresAt) <= Date.now()) throw new Error("The proposal expired before it was approved.");

  const signed = await client.createPaymentPayload({ ...quote, accepts: [terms] });
  const response = await fetch(url, {
    method,
    redirect: "error",
    headers: { "content-type": "application/json", ...client.encodePaymentSignatureHeader(signed) },
    body: JSON.stringify(body),
  });
  return {
    status: response.status,
    content_type: response.headers.get("content-type"),
    body: await response.json(),
  };
}
