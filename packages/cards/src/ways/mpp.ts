import { nowInSeconds } from "@awning/chain";
import { cardPriceOf, centsToAtomic, Refusal } from "@awning/contracts";
import type { Database } from "@awning/db";
import type { Claimed, Outcome, SettleAnswer, Way } from "@awning/payments";
import { ProviderError } from "@awning/providers/api";
import { digest, requireQuotas } from "@awning/runtime";
import type Stripe from "stripe";
import { z } from "zod";
import type { StripeClient } from "../stripe/connect.ts";
import { CLOCK_SLACK_SECONDS, centsOf, secondsOf } from "../stripe/units.ts";
import { cardWay } from "./card.ts";
import { findTokenFault, PREVIEW, readToken } from "./tokens.ts";

const SCHEME = "stripe";
/** A charge that was sent just before its pledge expired shows at Stripe within this time. */
const IN_FLIGHT_SECONDS = 90n;

/** Anyone can make up a token, and asking about it uses the rate limit that all sales and refunds share. */
const NEW_TOKENS = { bucket: "card-tokens", limit: 100, windowMs: 10_000 };

const Payload = z.object({ spt: z.string().regex(/^spt_\w{1,250}$/) });
const Asked = z.object({ amount: z.string().regex(/^\d{1,8}$/) });

/** MPP's `stripe` method. The token is checked before the work, and charged after it. A pledge's `signature` is the token. */
export function createMppWay({ db, stripe }: { db: Database; stripe: StripeClient }): Way {
  const { profileId } = stripe;

  /** The same card is the same payer, whatever the token. Undefined when Stripe does not know the token. */
  async function payerOf(token: string): Promise<string | undefined> {
    const [known] = await db.$queryRaw<Array<{ payer: string }>>`
      SELECT payer FROM payments WHERE network = 'card' AND nonce = ${digest(token)}`;
    if (known) return known.payer;
    await requireQuotas(db, [NEW_TOKENS], "Too many card tokens are being checked.");
    const granted = await readToken(stripe, token).catch((cause) => {
      const message = "Awning cannot reach Stripe. Send the same request again shortly.";
      throw Object.assign(new Refusal("unavailable", message, { retryAfterSeconds: 1 }), { cause });
    });
    return (
      granted && `card_${digest(granted.payment_method_details?.card?.fingerprint ?? token).slice(0, 24)}`
    );
  }

  /** By listing, since Stripe's search lags behind its writes. */
  function findIntent({ id, createdAt, validBefore }: Claimed): Promise<Stripe.PaymentIntent | undefined> {
    const gte = secondsOf(createdAt) - CLOCK_SLACK_SECONDS;
    const lte = Number(validBefore) + CLOCK_SLACK_SECONDS;
    return stripe.call(async (sdk) => {
      for await (const intent of sdk.paymentIntents.list({ created: { gte, lte }, limit: 100 }))
        if (intent.metadata.payment === id) return intent;
      return undefined;
    });
  }

  function createIntent({ id, amount, signature }: Claimed): Promise<Stripe.PaymentIntent> {
    const charge = {
      amount: centsOf(amount),
      currency: "usd",
      confirm: true,
      automatic_payment_methods: { enabled: true, allow_redirects: "never" as const },
      shared_payment_granted_token: signature,
      metadata: { payment: id },
    };
    return stripe.call((sdk) =>
      sdk.paymentIntents.create(charge, { ...PREVIEW, idempotencyKey: `charge-${id}` }),
    );
  }

  async function charge(payment: Claimed): Promise<SettleAnswer> {
    // Stripe forgets an idempotency key after a day, so a later try looks first.
    const earlier = payment.settleAttempts > 1 ? await findIntent(payment) : undefined;
    if (!earlier && payment.validBefore <= nowInSeconds()) return { refusal: "authorization_expired" };
    const { id, status } = earlier ?? (await createIntent(payment));
    if (status !== "requires_action") return { tx: id };
    // Nobody is here to answer the bank, and an intent that is left open could be paid later.
    await stripe.call((sdk) => sdk.paymentIntents.cancel(id, {}, { idempotencyKey: `cancel-${payment.id}` }));
    return { refusal: "authentication_required" };
  }

  async function outcomeOf(
    payment: Claimed & { tx: string | undefined; hasFailed: boolean },
  ): Promise<Outcome> {
    const { tx, hasFailed, settleAttempts, validBefore } = payment;
    if (settleAttempts === 0) return { state: hasFailed ? "expired" : "unused" };
    const isPast = nowInSeconds() > validBefore + IN_FLIGHT_SECONDS;
    const intent = await (tx ? stripe.call((sdk) => sdk.paymentIntents.retrieve(tx)) : findIntent(payment));
    if (!intent) return { state: isPast ? "expired" : "unused" };
    if (intent.status === "succeeded") return { state: "paid", tx: intent.id };
    if (intent.status !== "canceled" && intent.status !== "requires_payment_method")
      return { state: "unconfirmed" };
    // Declined. On the first try the capture's refusal ends it, and tells the buyer why.
    return { state: settleAttempts === 1 && !hasFailed ? "unused" : "expired" };
  }

  return {
    ...cardWay(stripe, outcomeOf),
    scheme: SCHEME,
    termsFor: ({ takes, amount }) =>
      profileId && takes?.card && cardPriceOf(amount) === amount ? { amount, payTo: profileId } : undefined,

    mpp: {
      method: SCHEME,
      requestFor: ({ amount, payTo }) => ({
        amount: `${centsOf(amount)}`,
        currency: "usd",
        methodDetails: { networkId: payTo, paymentMethodTypes: ["card"] },
      }),
      async read(payload, { request, expiresAt }) {
        const [token, cents] = [Payload.safeParse(payload).data?.spt, Asked.safeParse(request).data?.amount];
        const payer = token && cents && (await payerOf(token));
        if (!payer) return undefined;
        const terms = { amount: centsToAtomic(Number(cents)), payTo: profileId ?? "" };
        // Anyone may see a nonce, in a status URL.
        return {
          ...terms,
          payer,
          nonce: digest(token),
          validAfter: 0n,
          validBefore: expiresAt,
          signature: token,
        };
      },
    },

    findFault: async (pledge) => findTokenFault(await readToken(stripe, pledge.signature), pledge),
    isFresh: async ({ signature }) => {
      const token = await readToken(stripe, signature);
      return token !== undefined && !token.deactivated_at;
    },

    capture: (payment) =>
      charge(payment).catch((error: unknown) => {
        if (!(error instanceof ProviderError)) return { problem: "Stripe could not be asked." };
        return { problem: error.message, ...(error.refused && { refusal: error.code ?? "token_refused" }) };
      }),
  };
}
