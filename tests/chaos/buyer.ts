import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Hex } from "viem";
import { type Awning, call, type Payment, type Reply, send, sign } from "../support/index.ts";
import { cancel, payStranger, submitDirectly } from "../support/on-chain.ts";
import type { Dice } from "./dice.ts";

const SIGNATURES_PER_WISH = 4;

/** One thing that a buyer wants once, and all that the buyer signed and heard for it. */
export interface Wish {
  kind: "order" | "opening";
  slug: string;
  payer: Hex;
  tries: Try[];
}

export interface Try {
  payment: Payment;
  /** Whether the payer put this authorization on the chain, past Awning. */
  selfSubmitted: boolean;
  /** Every answer. The last is the one that the buyer acted on. */
  answers: Reply[];
  /** Told that nothing was charged, after which the buyer never sent it again. */
  writtenOff: boolean;
}

const isFinal = (reply?: Reply) => typeof reply?.body?.charged === "boolean";

/** Buyers who believe what Awning tells them, resend when it tells them nothing, and now and then cheat. */
export function createBuyers(
  awning: Awning,
  { cheatRate, signal }: { cheatRate: number; signal: AbortSignal },
) {
  const wishes: Wish[] = [];

  const cheats = {
    async submits(attempt: Try) {
      attempt.selfSubmitted = true;
      await submitDirectly(awning.stack, attempt.payment);
    },
    cancels: ({ payment }: Try, wallet) => cancel(awning.stack, wallet, payment.authorization.nonce),
    spendsElsewhere: ({ payment }: Try, wallet) =>
      payStranger(awning.stack, wallet, 1, { nonce: payment.authorization.nonce }),
  };

  /** Waits for the claim first: money that a payer sends before Awning has heard of it is a gift. */
  async function cheat(attempt: Try, wallet, dice: Dice) {
    const how = dice.pick(Object.values(cheats));
    while (!attempt.answers.some(isFinal) && !signal.aborted) {
      const standing = await call("GET", awning.stack.gateway + attempt.payment.statusPath).catch(
        () => undefined,
      );
      // It reverts when Awning was first.
      if (standing?.status === 200) return how(attempt, wallet).catch(() => {});
      await sleep(50);
    }
  }

  /** Sends copies of a payment at once. Undefined when none of them got a final answer. */
  async function sendCopies(attempt: Try, copies: number): Promise<Reply | undefined> {
    const replies = await Promise.all(
      Array.from({ length: copies }, () => send(attempt.payment).catch(() => undefined)),
    );
    // A copy that was turned away before the claim says nothing of the others.
    const heard =
      replies.find((reply) => reply?.body.charged === true) ?? replies.find((reply) => !isFinal(reply));
    const answer = replies.every((reply) => reply?.body.charged === false) ? replies[0] : heard;
    attempt.answers.push(
      ...replies.filter((reply) => reply && reply !== answer),
      ...(answer ? [answer] : []),
    );
    return isFinal(answer) ? answer : undefined;
  }

  async function pay(attempt: Try, dice: Dice): Promise<Reply | undefined> {
    let answer = await sendCopies(attempt, dice.chance(0.1) ? 3 : 1);
    while (!answer && !signal.aborted) {
      await sleep(dice.between(500, 2_000));
      answer = await sendCopies(attempt, 1);
    }
    attempt.writtenOff = answer?.body.charged === false;
    return answer;
  }

  async function buy(
    { kind, slug, url, quote, wallet }: Pick<Wish, "kind" | "slug"> & { url: string; quote; wallet },
    dice: Dice,
  ): Promise<void> {
    const wish: Wish = { kind, slug, payer: wallet.address.toLowerCase(), tries: [] };
    wishes.push(wish);
    const version = dice.chance(0.25) ? 1 : 2;
    // Without a key, a v1 payment holds no secret that could fetch a lost answer.
    const hasKey = version === 1 || dice.chance(0.5);
    const keyedUrl = new URL(url);
    if (hasKey) keyedUrl.searchParams.set("idempotencyKey", randomBytes(16).toString("hex"));

    async function signAndPay() {
      const accepted = { extra: { ...quote.accepts[0].extra, salt: randomBytes(18).toString("base64url") } };
      // Short, so that the chain soon decides what nobody settles.
      const validForSeconds = kind === "opening" ? 55 : 25;
      const payment = await sign(wallet, keyedUrl.href, { quote, version, accepted, validForSeconds });
      const attempt: Try = { payment, selfSubmitted: false, answers: [], writtenOff: false };
      wish.tries.push(attempt);
      const cheats = dice.chance(kind === "opening" ? 0.15 : cheatRate);
      const [answer] = await Promise.all([
        pay(attempt, dice),
        cheats && cheat(attempt, wallet, dice.fork("cheat")),
      ]);
      return answer;
    }

    while (wish.tries.length < SIGNATURES_PER_WISH && !signal.aborted) {
      const answer = await signAndPay();
      if (answer?.status === 200 && hasKey && dice.chance(0.1)) await signAndPay();
      if (!answer || answer.status === 200 || answer.body.charged) return;
      if (["sold_out", "business_unavailable"].includes(answer.body.error)) return;
      await sleep(dice.between(1_000, 4_000));
    }
  }

  return { wishes, buy };
}
