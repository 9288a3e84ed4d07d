import type { Database } from "@awning/db";
import { atMost } from "@awning/runtime";
import { LRUCache } from "lru-cache";
import { advance } from "../ledger/advance.ts";
import { CLAIMED_COLUMNS } from "../ledger/payment.ts";
import { type Claimed, lacking, type SettleAnswer, type Ways } from "../way.ts";

/** How long a group waits for its first answer, and then for the others. */
const FIRST_ANSWER_MS = 4_000;
const STRAGGLER_MS = 250;
/** Rounds ask the chain more often than this, but reuse the facilitator's answer: it may be rationing its calls. */
const ASK_AGAIN_MS = 1_000;

export interface SettleReply extends SettleAnswer {
  id: string;
}

interface Call {
  /** Missing while the ledger counts the try. */
  done?: Promise<void>;
  answer?: SettleAnswer;
}

/** Asks for a group of payments to be collected, and returns without waiting for its slowest member. */
export function createSubmitter({ db, ways }: { db: Database; ways: Ways }) {
  // A call that outlives its round is joined by the next. Losing this in a crash costs only a repeated call.
  const calls = new LRUCache<string, Call>({ max: 20_000, ttl: 30_000 });

  function call(payment: Claimed): Call {
    // A way that this worker lacks must not hold up the others.
    const captured = ways.find(payment)?.capture(payment) ?? Promise.resolve({ problem: lacking(payment) });
    const started: Call = {
      done: captured.then((answer) => {
        started.answer = answer;
      }),
    };
    return started;
  }

  async function startCalls(paymentIds: string[]): Promise<void> {
    // Or a round that starts meanwhile would count a second try, after which no refusal is final.
    for (const id of paymentIds) calls.set(id, {});
    let settling: Claimed[];
    try {
      const changes = paymentIds.map((id) => ({ id }));
      settling = await advance<Claimed>(db, { to: "settling", changes, returning: CLAIMED_COLUMNS });
    } finally {
      for (const id of paymentIds) calls.delete(id);
    }
    for (const payment of settling) calls.set(payment.id, call(payment));
  }

  return async function submit(paymentIds: string[]): Promise<SettleReply[]> {
    await startCalls(paymentIds.filter((id) => !calls.has(id)));

    const answers = paymentIds.flatMap((id) => calls.get(id)?.done ?? []);
    if (answers.length > 0) {
      await atMost(FIRST_ANSWER_MS, Promise.race(answers));
      await atMost(STRAGGLER_MS, Promise.all(answers));
    }

    return paymentIds.map((id) => {
      const made = calls.get(id);
      if (!made?.answer) return { id, ...(made && { problem: "The facilitator has not answered yet." }) };
      if (calls.getRemainingTTL(id) > ASK_AGAIN_MS) calls.set(id, made, { ttl: ASK_AGAIN_MS });
      return { id, ...made.answer };
    });
  };
}
