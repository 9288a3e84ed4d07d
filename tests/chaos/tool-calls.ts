// Tool calls by every way to pay. A further way or rail joins by adding its payer to WAYS.
import { setTimeout as sleep } from "node:timers/promises";
import { REPORT_GOODS } from "../cards/goods.ts";
import { byCard } from "../cards/payer.ts";
import { onPolygonPayer } from "../rails/polygon.ts";
import type { Awning, Reply } from "../support/index.ts";
import { type Goods, orderOf, TOOLS } from "../ways/goods.ts";
import { type Buyer, type HeaderFields, newKey, type Order, type Payer, place } from "../ways/payer.ts";
import { PAYERS } from "../ways/payers.ts";
import type { Dice } from "./dice.ts";

const PAYMENTS_PER_CALL = 4;
/** The share of its calls that a buyer can afford, so that the last ones contend for what is left. */
const AFFORDABLE = 0.7;

/** Each way, with something that it can buy. */
const WAYS = [
  ...[...PAYERS, onPolygonPayer].map((payer) => ({ payer, goods: TOOLS })),
  { payer: byCard, goods: REPORT_GOODS },
];

interface Caller {
  payer: Payer;
  goods: Goods;
  funds: bigint;
  buyer: Buyer;
  calls: ToolCall[];
}

/** One answer that a caller wants once, and all that it heard. */
interface ToolCall {
  order: Order;
  answers: Reply[];
  isUndecided: boolean;
  /** Told that another request had used its payment. A buyer who believes that may pay again. */
  wasShutOut?: boolean;
}

const isDelivery = (reply?: Reply) => reply?.status === 200;
const isRefusal = (reply?: Reply) => typeof reply?.body?.charged === "boolean" && !isDelivery(reply);
const isDelivered = ({ answers }: ToolCall) => answers.some(isDelivery);

/** What a caller heard in each call, with like calls counted together. The odd one shows where to look. */
function describeCalls(calls: ToolCall[]): string {
  const wordsOf = ({ status, body }: Reply) => `${status} ${body?.error ?? "ok"} (charged: ${body?.charged})`;
  const alike = Map.groupBy(calls, ({ answers }) => [...new Set(answers.map(wordsOf))].join(", "));
  return [...alike]
    .map(([heard, group]) => `\n  ${group.length} like ${group[0].order.idempotencyKey}: ${heard}`)
    .join("");
}

async function* checkCaller({ payer, goods, funds, buyer, calls }: Caller) {
  for (const { order, answers, isUndecided, wasShutOut } of calls) {
    const name = `the call ${order.idempotencyKey} by ${payer.name}`;
    const contents = new Set(answers.filter(isDelivery).map(({ body }) => goods.contentOf(body)));
    if (contents.size > 1) yield `${name} got ${contents.size} different answers`;
    if (isUndecided) yield `${name} never got a final answer`;
    if (wasShutOut) yield `${name} was refused the answer to its own payment`;
    if (answers.some(({ status }) => status === 500)) yield `${name} was answered with 500`;
  }
  const delivered = calls.filter(isDelivered).length;
  const due = payer.isFree ? 0n : goods.price * BigInt(delivered);
  if (due > funds) yield `a caller by ${payer.name} got more than its funds pay for`;
  try {
    const { count, total } = await buyer.charges();
    if (count !== delivered || total !== due)
      yield `a caller by ${payer.name} got ${delivered} answers, and paid ${total} in ${count} charges${describeCalls(calls)}`;
  } catch (error) {
    yield `the books of a caller by ${payer.name} do not add up: ${error.message}`;
  }
}

/** One caller for each way. They take turns, and share `expected` calls. */
export async function openToolCallers(
  awning: Awning,
  { expected, signal }: { expected: number; signal: AbortSignal },
) {
  const affordable = BigInt(Math.ceil((AFFORDABLE * expected) / WAYS.length));
  const callers: Caller[] = await Promise.all(
    WAYS.map(async ({ payer, goods }) => {
      const funds = goods.price * affordable;
      return { payer, goods, funds, buyer: await payer.open(awning, funds), calls: [] };
    }),
  );
  let turn = 0;

  /** Sends a payment until it is delivered, or every copy is refused. */
  async function pay(call: ToolCall, payment: HeaderFields, dice: Dice): Promise<Reply | undefined> {
    call.isUndecided = true;
    for (let copies = dice.chance(0.2) ? 3 : 1; !signal.aborted; copies = 1) {
      const replies = await Promise.all(
        Array.from({ length: copies }, () => place(call.order, payment).catch(() => undefined)),
      );
      call.answers.push(...replies.filter(Boolean));
      call.wasShutOut ||= replies.some((reply) => reply?.body?.code === "payment_already_used");
      const final = replies.every(isRefusal) ? replies[0] : replies.find(isDelivery);
      if (final) {
        call.isUndecided = false;
        return final;
      }
      await sleep(dice.between(500, 2_000));
    }
    return undefined;
  }

  async function authorize(buyer: Buyer, order: Order): Promise<HeaderFields | undefined> {
    for (; !signal.aborted; await sleep(500)) {
      const payment = await buyer.authorize(order).catch(() => undefined);
      if (payment) return payment;
    }
    return undefined;
  }

  async function callTool(dice: Dice): Promise<void> {
    const { payer, goods, buyer, calls } = callers[turn++ % callers.length];
    const isDoomed = dice.chance(0.1);
    // Short, so that the chain soon decides what nobody settles.
    const order = {
      ...orderOf(awning, isDoomed ? goods.failing : goods.good, newKey()),
      validForSeconds: 25,
    };
    const call: ToolCall = { order, answers: [], isUndecided: false };
    calls.push(call);

    for (let tries = 0; tries < PAYMENTS_PER_CALL; tries++) {
      const payment = await authorize(buyer, order);
      const answer = payment && (await pay(call, payment, dice));
      if (isDelivery(answer) && payer.resent !== "purchase") {
        // Without its key, a spent payment gets the same answer or none.
        const again = await place({ ...order, idempotencyKey: undefined }, payment).catch(() => undefined);
        if (again) call.answers.push(again);
      }
      if (!answer || isDelivery(answer) || isDoomed || /insufficient/.test(answer.body.error)) return;
      await sleep(dice.between(500, 2_000));
    }
  }

  return {
    callTool,
    /** Their refunds are judged here, as part of what each has paid. */
    wallets: new Set(callers.flatMap(({ buyer }) => buyer.address?.toLowerCase() ?? [])),
    findViolations: async () =>
      (await Promise.all(callers.map((caller) => Array.fromAsync(checkCaller(caller))))).flat(),
    delivered: () =>
      Object.fromEntries(callers.map(({ payer, calls }) => [payer.name, calls.filter(isDelivered).length])),
  };
}
