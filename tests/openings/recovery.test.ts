import { request } from "node:http";
import { afterAll, afterEach, beforeAll, expect, test } from "@jest/globals";
import { msOf } from "../support/duration.ts";
import { eventually, type Reply, send, startProxy, useAwning } from "../support/index.ts";
import { auditing } from "./auditing.ts";
import { expectOpened } from "./expectations.ts";
import { finalAnswer, prepareOpening, prepareOrder, settles } from "./support.ts";

const facilitator = await startProxy();
const awning = useAwning({ env: { AWNING_FACILITATOR_URL: facilitator.url } });
let shop: Awaited<ReturnType<typeof awning.shop>>;

beforeAll(async () => {
  facilitator.target = awning.stack.facilitator;
  shop = await awning.shop();
});
afterEach(() => {
  facilitator.rule = undefined;
});
afterAll(() => facilitator.close());

/** Sends an order, and keeps its settlement from the facilitator until `proceed`. */
async function orderHeldAtSettlement() {
  const order = await prepareOrder(awning, shop);
  const [arrival, gate, passed] = Array.from({ length: 3 }, () => Promise.withResolvers<void>());
  facilitator.rule = async (call) => {
    if (!settles(call, order.buyer.address)) return;
    arrival.resolve();
    await gate.promise;
    return call.forward().finally(passed.resolve);
  };
  const answer = send(order.payment);
  answer.catch(() => {});
  await arrival.promise;
  function proceed() {
    gate.resolve();
    return passed.promise;
  }
  return { ...order, answer, proceed };
}

async function expectDelivered(order: Awaited<ReturnType<typeof prepareOrder>>, reply: Reply) {
  expect(reply).toMatchObject({ status: 200, body: { charged: true, order: { status: "paid" } } });
  expect(await order.charges()).toMatchObject([{ to: shop.owner.address, tx: reply.body.receipt.tx }]);
}

function shopPageStatus(): Promise<number> {
  const headers = { host: new URL(shop.url).host };
  return new Promise((resolve, reject) =>
    request(awning.stack.storefront, { headers }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(),
  );
}

auditing(awning);

test.each(["gateway", "worker", "facilitator"] as const)(
  "SIGKILL of the %s in the middle of an opening and of an order: each is delivered and charged once",
  async (name) => {
    const opening = await prepareOpening(awning);
    const { answer } = await opening.sendAndHoldAt("hosting");
    const order = await orderHeldAtSettlement();

    await awning.stack.hold(name);
    await order.proceed();
    await awning.clearFaults();
    await awning.stack.release(name);

    const retry = name === "gateway";
    await expectOpened(opening, await (retry ? finalAnswer(opening.payment) : answer));
    await expectDelivered(order, await (retry ? finalAnswer(order.payment) : order.answer));
  },
);

test.each(["postgres", "temporal"] as const)(
  "SIGKILL of %s: new payments get 503 unclaimed, no service crashes, and those in flight are delivered once",
  async (name) => {
    const [opening, lateOpening, lateOrder] = [
      await prepareOpening(awning),
      await prepareOpening(awning),
      await prepareOrder(awning, shop),
    ];
    const { answer } = await opening.sendAndHoldAt("hosting");
    const order = await orderHeldAtSettlement();
    const { [name]: _killed, ...survivors } = awning.stack.pids;

    await awning.stack.hold(name);
    try {
      await order.proceed();
      await awning.clearFaults();
      for (const { payment } of [lateOpening, lateOrder]) {
        const refusal = await send(payment);
        expect(refusal).toMatchObject({ status: 503, body: { error: "unavailable" } });
        expect(refusal.headers.get("retry-after")).not.toBeNull();
      }
      expect((await awning.api("GET", "/v1/health")).status).toBe(503);
      if (name === "temporal") expect(await shopPageStatus()).toBe(200);
    } finally {
      await awning.stack.release(name);
    }

    await expectOpened(opening, await answer);
    await expectDelivered(order, await order.answer);
    for (const { payment } of [lateOpening, lateOrder])
      expect((await awning.api("GET", payment.statusPath)).body.error).toBe("payment_not_found");
    await expectDelivered(lateOrder, await finalAnswer(lateOrder.payment));
    expect(await shopPageStatus()).toBe(200);
    expect(awning.stack.pids).toMatchObject(survivors);
  },
  90_000,
);

test("an opening whose worker dies between a purchase and its record resumes after a missed heartbeat, and buys no second number", async () => {
  const opening = await prepareOpening(awning);
  await awning.fault("twilio.buy", "delay", { ms: 600_000, times: 1 });
  const answer = opening.send();
  await eventually(async () => expect((await opening.made()).numbers).toHaveLength(1));

  await awning.stack.kill("worker");
  const reply = await answer;
  await expectOpened(opening, reply);

  const { events } = await (await opening.workflow()).fetchHistory();
  const secondTry = events.find((event) => event.activityTaskStartedEventAttributes?.attempt > 1);
  const { scheduledEventId, lastFailure } = secondTry.activityTaskStartedEventAttributes;
  const { heartbeatTimeout } = events[Number(scheduledEventId) - 1].activityTaskScheduledEventAttributes;
  expect([lastFailure.message, msOf(heartbeatTimeout)]).toEqual([expect.stringMatching(/heartbeat/i), 2_500]);
});

test("SIGTERM drains: the worker finishes its step, and the gateway answers the request that it holds", async () => {
  const opening = await prepareOpening(awning);
  await awning.fault("twilio.buy", "delay", { ms: 1_500, times: 1 });
  const answer = opening.send();
  await eventually(async () => expect((await opening.made()).numbers).toHaveLength(1));

  await Promise.all([awning.stack.kill("worker", "SIGTERM"), awning.stack.kill("gateway", "SIGTERM")]);

  await expectOpened(opening, await answer);
  const { events } = await (await opening.workflow()).fetchHistory();
  const [, phone] = events.flatMap((event) => event.activityTaskStartedEventAttributes ?? []);
  expect(phone.attempt).toBe(1);
});
