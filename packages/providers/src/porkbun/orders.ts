import { setTimeout as sleep } from "node:timers/promises";
import type { Deadline } from "@awning/runtime";
import { z } from "zod";
import { type AwaitTurn, DAY, SECOND } from "../limits.ts";
import type { Registrar } from "../ports.ts";
import { NumberOrText, type ProviderApi } from "../provider-api.ts";
import { PAYMENT_PENDING, Success } from "./api.ts";

const POLL_MS = 500;

const Order = Success.extend({ orderId: NumberOrText });
const DryRun = z.object({
  wouldSucceed: z.boolean(),
  cost: z.number().optional(),
  sufficientFunds: z.boolean().nullish(),
  message: z.string().default("the dry run would not succeed"),
});
const Checkout = z.object({ checkoutId: z.string() });
const Pending = z.object({ code: z.enum(PAYMENT_PENDING) });

interface Terms {
  domain: string;
  cents: number;
}

export function porkbunOrders({
  api,
  awaitTurn,
  owns,
  payWith,
  ordersPerDay,
}: {
  api: ProviderApi;
  awaitTurn: AwaitTurn;
  owns: Registrar["owns"];
  payWith: "credit" | "usdc";
  ordersPerDay: number | undefined;
}) {
  const eachAttempt = { bucket: "attempts", limit: 1, windowMs: SECOND };
  const eachOrder = { bucket: "orders", limit: ordersPerDay, windowMs: DAY };

  function create({ domain, cents }: Terms, fields: object, headers?: Record<string, string>) {
    return {
      method: "POST",
      path: `/domain/create/${encodeURIComponent(domain)}`,
      headers,
      json: { cost: cents, agreeToTerms: "yes", ...(payWith === "usdc" && { payWith }), ...fields },
    };
  }

  async function dryRun(terms: Terms, deadline: Deadline): Promise<void> {
    const run = await api.call(create(terms, { dryRun: true }), DryRun, deadline);
    if (run.cost !== undefined && run.cost !== terms.cents) {
      throw api.failure(`${terms.domain} now costs ${run.cost} cents`, {
        refused: true,
        code: "COST_MISMATCH",
      });
    }
    if (run.wouldSucceed) return;
    const code = run.sufficientFunds === false ? "INSUFFICIENT_FUNDS" : "DRY_RUN_FAILED";
    throw api.failure(run.message, { refused: true, code });
  }

  const register: Registrar["register"] = async ({ idempotencyKey, pay, ...terms }, deadline) => {
    const keyed = { "idempotency-key": idempotencyKey };
    await awaitTurn([eachAttempt, eachOrder], deadline);
    let reply = await api.send(create(terms, {}, keyed), deadline);
    let checkout = Checkout.safeParse(reply.json).data;

    const paymentRequired = reply.headers.get("payment-required");
    if (payWith === "usdc" && reply.status === 402 && paymentRequired && !isPending(reply.json)) {
      const signed = { ...keyed, "payment-signature": await pay(paymentRequired) };
      await awaitTurn([eachAttempt], deadline);
      reply = await api.send(create(terms, {}, signed), deadline);
      checkout = Checkout.safeParse(reply.json).data ?? checkout;
    }

    while (checkout && isPending(reply.json)) {
      await sleep(POLL_MS, undefined, { signal: deadline.signal }).catch(() => {
        throw api.rejection(reply);
      });
      // An earlier try's poll may have finished the order, and one more would be refused.
      if (await owns(terms.domain, deadline)) return;
      await awaitTurn([eachAttempt], deadline);
      // Without the key, which now stands for the pending answer. The checkout itself buys only once.
      reply = await api.send(create(terms, { usdcCheckoutId: checkout.checkoutId }), deadline);
    }
    api.parse(Order, api.accept(reply).json);
  };

  return { dryRun, register };
}

function isPending(body: unknown): boolean {
  return Pending.safeParse(body).success;
}
