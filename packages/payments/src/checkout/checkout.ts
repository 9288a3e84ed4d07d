import { Refusal } from "@awning/contracts";
import type { Database } from "@awning/db";
import { type Log, traced } from "@awning/runtime";
import type { StoredPayment } from "../ledger/payment.ts";
import { createPaymentReader } from "../ledger/read-payments.ts";
import type { Product, Sale } from "../product.ts";
import type { Settlement } from "../settlement/settlement.ts";
import type { Fault, Ways } from "../way.ts";
import { PaymentRequired, type Quote } from "../x402/quote.ts";
import { type Admitted, createAdmitter, fingerprintOf, type Offered, proofsOf } from "./admit.ts";
import { type Answer, alreadyUsed, answerTo, stillUndecided } from "./answer.ts";
import { createAnswerWaiter } from "./await-answers.ts";
import { createRetryQuoter, retryHandleOf } from "./quote-again.ts";
import { sharePlaces } from "./share-places.ts";
import { statusUrlOf } from "./standing.ts";
import { takeTurns } from "./take-turns.ts";
import type { Credential, SaleRequest } from "./tender.ts";
import type { UnpaidWorkSettings } from "./unpaid-work.ts";
import { workOnClaim } from "./work.ts";

/** A copy waits this long for the first request's workflow before it makes sure that there is one. */
const RESUME_AFTER_MS = 2_000;

/** How claimed payments get on to their workflows. */
export interface Progress {
  /** Whether a workflow could be started now. */
  isAvailable(): Promise<boolean>;
  /** Starts the workflow for a new claim. The reconciler and the buyer's retry cover for a start that is lost. */
  start(payment: { id: string; product: string; network: string; answer: Promise<unknown> }): void;
  /** Makes sure that a workflow is taking care of an undecided payment. */
  resume(payment: Pick<StoredPayment, "id" | "product" | "status">): void;
}

const blamesRequest = (error: unknown) =>
  error instanceof PaymentRequired ||
  (error instanceof Refusal && error.status < 500 && error.status !== 429);

export type Checkout = ReturnType<typeof createCheckout>;

/** The gateway's half of the lifecycle: replay, match, verify, claim, work, and wait for the answer. */
export function createCheckout(parts: {
  db: Database;
  settlement: Pick<Settlement, "abandon">;
  progress: Progress;
  ways: Ways;
  log: Log;
  settings: UnpaidWorkSettings & {
    AWNING_API_URL: string;
    AWNING_SITE_URL: string;
    AWNING_DATABASE_URL: string;
    AWNING_ANSWER_WAIT_MS: number;
    AWNING_MAX_PAID_REQUESTS: number;
  };
}) {
  const { db, progress, log, settings } = parts;
  const payments = createPaymentReader(db);
  const admit = createAdmitter({ db, payments, log, canProceed: progress.isAvailable });
  const answers = createAnswerWaiter({ databaseUrl: settings.AWNING_DATABASE_URL, payments });
  // Or one copy of a payment could be told that nothing was charged, while another goes on to be settled.
  const inTurn = takeTurns((failure) => failure instanceof Refusal && failure.code === "unavailable");
  const inPlace = sharePlaces({ places: settings.AWNING_MAX_PAID_REQUESTS, main: parts.ways.main.network });
  const quoteAgain = createRetryQuoter({ db, pageUrl: settings.AWNING_SITE_URL });
  const statusUrl = (payment: Parameters<typeof statusUrlOf>[1]) =>
    statusUrlOf(settings.AWNING_API_URL, payment);

  async function askAgain(sale: Sale, fault: Fault): Promise<never> {
    throw new PaymentRequired((await sale.price({ paying: false })).quote, fault);
  }

  async function readOffered(
    credential: Credential,
    readRequest: () => Promise<SaleRequest>,
  ): Promise<Offered> {
    const request = await readRequest();
    const { sale, idempotencyKey } = request;
    const tender = await credential.read(request);
    if ("reason" in tender) return askAgain(sale, tender);
    // Only a client that signs what a 402 asks needs its first terms again.
    return {
      tender,
      sale,
      retryHandle: (tender.way.x402 ?? tender.way.mpp) && retryHandleOf(sale, idempotencyKey),
    };
  }

  async function pay(offered: Offered, onClaim?: (facts: Record<string, string>) => void): Promise<Answer> {
    const { tender, sale } = offered;
    const entry = await inTurn(tender.key, () => enter(offered));
    if ("delivered" in entry) return { body: { ...entry.delivered, charged: false } };
    if ("known" in entry) {
      await requireRightToReplay(entry.known, offered);
      return orEarly(sale, entry.known, answerKnown(sale.product, entry.known));
    }
    onClaim?.({ payment_id: entry.id, product: sale.product.name });
    return orEarly(sale, entry, seeThrough(entry, offered));
  }

  function orEarly(sale: Sale, payment: { id: string; answered?: boolean }, final: Promise<Answer>) {
    if (!sale.answerEarly || payment.answered) return final;
    return Promise.race([final, sale.answerEarly(payment.id).then((body) => ({ body }))]);
  }

  /** Finds the payment in the ledger or puts it there, unless there is nothing left to pay for. */
  async function enter(
    offered: Offered,
  ): Promise<{ known: StoredPayment } | { delivered: object } | Admitted> {
    const { tender, sale } = offered;
    const known = await payments.byKey(tender);
    if (known) return { known };
    try {
      const delivered = await sale.alreadyDelivered?.(async (id) => {
        const earlier = await payments.byId(id);
        return earlier !== undefined && tender.isFromPayerOf(earlier);
      });
      if (delivered) return { delivered };
      const admitted = await admit(offered);
      if (admitted) return admitted;
    } catch (refusal) {
      // A copy of this request may have won meanwhile, and be the very cause of the refusal.
      const copy = await payments.byKey(tender);
      if (copy) return { known: copy };
      throw refusal;
    }
    return enter(offered);
  }

  async function seeThrough(
    { id, pledge, work }: Admitted,
    { tender, sale: { product } }: Offered,
  ): Promise<Answer> {
    const { way, payer, nonce } = tender;
    const { promise: collected, resolve } = Promise.withResolvers();
    const goesOn = !work || (await workOnClaim(parts, { id, work, way, pledge, collected }));
    const answer = awaitAnswer(product, { id, network: way.network, payer, nonce });
    if (work?.isCostly) answer.then(resolve, () => {});
    if (goesOn) progress.start({ id, product: product.name, network: way.network, answer });
    // Its notice may have come before anyone waited for it.
    else answers.look();
    return answer;
  }

  async function requireRightToReplay(known: StoredPayment, { tender, sale }: Offered): Promise<void> {
    const sameRequest = known.fingerprint === fingerprintOf(sale);
    if (known.key === tender.key) {
      // Anyone can rebuild a settled payment from the chain, so the payment alone proves nothing.
      if (sameRequest && proofsOf(tender, sale).some((proof) => known.proofs.includes(proof))) return;
      if (!known.answered) progress.resume(known);
      if (tender.whenSpent) return askAgain(sale, tender.whenSpent);
      throw alreadyUsed(known, statusUrl(known));
    }
    if (!(await tender.isFromPayerOf(known))) {
      const message =
        "An earlier purchase has this key, and it stands. For its answer, sign again from the same wallet and keep the key.";
      throw new Refusal("payment_identifier_conflict", message);
    }
    if (!sameRequest || !tender.repeats(known)) {
      const message = "This idempotency key belongs to another purchase. Nothing was charged; use a new key.";
      throw new Refusal("payment_identifier_conflict", message);
    }
  }

  async function answerKnown(product: Product, known: StoredPayment): Promise<Answer> {
    const answered = known.answered ? known : await answers.waitFor(known.id, Date.now() + RESUME_AFTER_MS);
    if (!answered) progress.resume((await payments.byId(known.id)) ?? known);
    const answer = answered ? answerTo(product, answered, statusUrl(answered)) : awaitAnswer(product, known);
    return { ...(await answer), isReplay: true };
  }

  async function awaitAnswer(
    product: Product,
    payment: Pick<StoredPayment, "id" | "network" | "payer" | "nonce">,
  ) {
    const waitMs = Math.max(settings.AWNING_ANSWER_WAIT_MS, product.answerWaitMs ?? 0);
    const answered = await answers.waitFor(payment.id, Date.now() + waitMs);
    if (answered) return answerTo(product, answered, statusUrl(payment));
    const latest = await payments.byId(payment.id).catch(() => undefined);
    throw stillUndecided(statusUrl(payment), latest?.tx);
  }

  return {
    payments,
    answerKnown,
    hurry: answers.hurry,
    close: answers.close,

    /** What an unpaid request is asked to pay. It writes nothing. */
    async quote({ sale, idempotencyKey }: SaleRequest): Promise<Quote> {
      const again = idempotencyKey && (await quoteAgain(sale, idempotencyKey));
      return again || (await sale.price({ paying: false })).quote;
    },

    /**
     * Sells for a credential. `readRequest` may throw a Refusal for bad input.
     * A Refusal that does not say `charged` has charged nothing; any other error leaves that unknown.
     */
    async sell(credential: Credential, readRequest: () => Promise<SaleRequest>): Promise<Answer> {
      const offered = await readOffered(credential, readRequest).catch(async (refusal) => {
        // Trouble at Awning says nothing against the request, which may be the retry of one that went through.
        if (!blamesRequest(refusal)) {
          if (refusal instanceof Refusal) refusal.details.charged = null;
          throw refusal;
        }
        // However malformed this request is, an earlier one may have been charged with its payment.
        const key = await credential.key?.();
        const known = key && (await payments.byKey({ key }));
        throw known ? alreadyUsed(known, statusUrl(known)) : refusal;
      });
      const { key, way } = offered.tender;
      return inPlace(way.network, () => traced("pay", key, (onClaim) => pay(offered, onClaim)));
    },
  };
}
