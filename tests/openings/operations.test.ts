import { fundUsdc } from "@awning/local";
import { describe, expect, test } from "@jest/globals";
import { call, eventually, send, sign, usd } from "../support/index.ts";
import { submitDirectly } from "../support/on-chain.ts";
import { expectOpened, expectRefundedOnce, expectUncharged, expectUndone } from "./expectations.ts";
import {
  age,
  buyNumber,
  claimWithoutWorkflow,
  emptyWallet,
  endOf,
  finalAnswer,
  findWorkflows,
  logOf,
  NOTHING,
  type Opening,
  paymentIdOf,
  prepareOpening,
  prepareOrder,
  SETTLEMENT_REFUSED,
  settles,
  statusesOf,
  suspend,
} from "./support.ts";
import { useWatchedAwning } from "./watched-awning.ts";

const { awning, facilitator, alerts } = await useWatchedAwning({
  AWNING_ALERT_AFTER_MS: "1500",
  AWNING_UNPAID_DOMAINS_PER_PAYER_DAY: "1",
});

async function expectAlert(kind: string, opening: Opening, workflowType: string) {
  const paymentId = await opening.id();
  const alert = { kind, paymentId, workflowId: `${workflowType}-${paymentId}` };
  await eventually(() =>
    expect(alerts.filter((sent) => sent.paymentId === paymentId)).toMatchObject([alert]),
  );
  const logged = logOf(awning, "worker")
    .split("\n")
    .find((line) => line.includes(kind) && line.includes(paymentId));
  expect(JSON.parse(logged)).toMatchObject({ level: 50, alert });
}

async function failedOpening(target: string, given = {}) {
  const opening = await prepareOpening(awning, given);
  await awning.fault(target, "refuse", { times: 1 });
  expect((await opening.send()).body.charged).toBe(false);
  await endOf(await opening.workflow());
  return opening;
}

describe("undoing", () => {
  test("a settlement that the facilitator refuses answers 402, and the work is undone", async () => {
    const opening = await prepareOpening(awning);
    facilitator.rule = (request) =>
      settles(request, opening.payer.address) ? SETTLEMENT_REFUSED : undefined;
    const reply = await opening.send();
    await expectUncharged(opening, reply, { error: "settlement_failed" }, { domainKept: true });
    expect(reply.body.ownerToken).toBeUndefined();
    expect((await awning.api("GET", `/v1/plans/${opening.plan.planId}`)).body.status).toBe("quoted");
  });

  test("an undo that keeps failing delays the answer by 8 s at most, holds the plan, alerts, and then holds", async () => {
    const opening = await prepareOpening(awning);
    const retry = await sign(opening.payer, opening.plan.proUrl);
    await awning.fault("twilio.release", "refuse");
    await awning.fault("elevenlabs.create", "refuse", { times: 1 });
    const answer = opening.send();

    await opening.stuckAt("undo_phone");
    const stuckSince = Date.now();
    const reply = await answer;
    const [{ answer_at }] = await awning.sql("SELECT answer_at FROM payments WHERE nonce = $1", [
      opening.payment.authorization.nonce,
    ]);
    expect(answer_at - stuckSince).toBeLessThanOrEqual(8_000);
    expect(reply).toMatchObject({ status: 502, body: { charged: false, failedStep: "receptionist" } });
    expect(statusesOf(reply).phone).toBe("compensating");
    expect((await send(retry)).body.error).toBe("open_in_progress");
    await expectAlert("undo_failing", opening, "open");

    await awning.clearFaults();
    expect(await endOf(await opening.workflow())).toBe("FAILED");
    expect(await opening.made()).toEqual(NOTHING);
    expect(statusesOf(await opening.send()).phone).toBe("compensated");
    await expectOpened(opening, await send(retry));
  });
});

describe("refunds", () => {
  /** Suspends the business while it is being opened. `onRefund` may meddle with the first refund's settlement. */
  async function openAndSuspend(onRefund = undefined) {
    const opening = await prepareOpening(awning);
    facilitator.rule = async (request) => {
      if (settles(request, opening.payer.address)) await suspend(awning, opening.plan.business.slug);
      if (!settles(request, awning.stack.treasury)) return;
      facilitator.rule = undefined;
      return onRefund?.(request);
    };
    return { opening, answer: opening.send() };
  }

  async function expectRefunded({ opening }: { opening: Opening }) {
    const refundTx = await expectRefundedOnce(opening);
    expect(await endOf(awning.temporal.workflow.getHandle(`refund-${await opening.id()}`))).toBe("COMPLETED");
    const reply = await finalAnswer(opening.payment);
    expect(reply).toMatchObject({ status: 502, body: { charged: true, refunded: true, refundTx } });
    expect(reply.body.ownerToken).toBeUndefined();
    expect((await awning.api("GET", opening.payment.statusPath)).body).toMatchObject({
      status: "refunded",
      refundTx,
    });
    await expectUndone(opening, { domainKept: true });
    expect(await opening.refunds()).toHaveLength(1);
  }

  test("a business that is suspended during its opening is undone and refunded once", async () => {
    const started = await openAndSuspend();
    expect((await started.answer).body).toMatchObject({ charged: true, refunded: true });
    await expectRefunded(started);
  });

  test("a worker that dies between a refund and its record refunds once", async () => {
    const killed = Promise.withResolvers();
    const started = await openAndSuspend(async ({ forward }) => {
      const reply = await forward();
      killed.resolve(await awning.stack.kill("worker"));
      return reply;
    });
    await killed.promise;
    await expectRefunded(started);
  });

  test("an empty treasury raises an alert, and the refund is paid once it is funded", async () => {
    const started = await openAndSuspend(() => emptyWallet(awning, awning.stack.treasury));
    await expectAlert("refund_failing", started.opening, "refund");
    expect(await started.opening.refunds()).toEqual([]);
    await fundUsdc(awning.stack, awning.stack.treasury, usd(1_000));
    await expectRefunded(started);
  });
});

describe("the operator", () => {
  test("finds a stuck opening by business, payer and step, reads its last error, and cancels it: undone in reverse, uncharged", async () => {
    const opening = await prepareOpening(awning);
    const { answer } = await opening.sendAndHoldAt("register_domain");
    const workflow = await opening.workflow();

    for (const query of [
      `Business = "${opening.plan.business.slug}" AND WorkflowType = "open"`,
      `Payer = "${opening.payer.address.toLowerCase()}"`,
      'Step = "register_domain" AND ExecutionStatus = "Running"',
    ])
      await eventually(async () => expect(await findWorkflows(awning, query)).toEqual([workflow.workflowId]));
    const [pending] = (await opening.stuckAt("register_domain")).raw.pendingActivities;
    expect(pending.lastFailure.message).toMatch(/^porkbun: .*HTTP 500/);

    await workflow.cancel();
    await expectUncharged(opening, await answer, { reason: "cancelled" });
    expect(await endOf(workflow)).toBe("CANCELLED");
    const { events } = await workflow.fetchHistory();
    const ran = events.flatMap(
      (event) => event.activityTaskScheduledEventAttributes?.activityType.name ?? [],
    );
    expect(ran.filter((name) => name !== "raiseAlert").slice(-4)).toEqual([
      "registerDomain",
      "detachHosting",
      "deleteReceptionist",
      "releasePhone",
    ]);
  });

  test("cannot stop a settlement by cancelling: the opening goes live", async () => {
    const opening = await prepareOpening(awning);
    facilitator.rule = async (request) => {
      if (settles(request, opening.payer.address)) await (await opening.workflow()).cancel();
    };
    await expectOpened(opening, await opening.send());
    expect(await endOf(await opening.workflow())).toBe("COMPLETED");
  });

  /** Resets an opening to just after its nth step, and returns the status in which the new run ends. */
  async function resetAfterStep(opening: Opening, nth: number) {
    const workflow = await opening.workflow();
    const { events } = await workflow.fetchHistory();
    const step = events.filter((event) => event.activityTaskCompletedEventAttributes)[nth - 1];
    const next = events
      .slice(events.indexOf(step))
      .find((event) => event.workflowTaskCompletedEventAttributes);
    await awning.temporal.workflowService.resetWorkflowExecution({
      namespace: "default",
      workflowExecution: { workflowId: workflow.workflowId },
      workflowTaskFinishEventId: next.eventId,
      requestId: crypto.randomUUID(),
    });
    return endOf(workflow);
  }

  test("buys nothing by resetting an opening that has failed", async () => {
    const opening = await failedOpening("twilio.buy");
    expect(await resetAfterStep(opening, 1)).toBe("FAILED");
    expect(await opening.made()).toEqual(NOTHING);
  });

  test("undoes nothing by resetting an opening that is live", async () => {
    const opening = await prepareOpening(awning);
    const reply = await opening.send();
    expect(await resetAfterStep(opening, 4)).toBe("COMPLETED");
    await expectOpened(opening, reply);
  });
});

describe("the reconciler", () => {
  test("is a schedule that runs every minute", async () => {
    const { spec, state } = await awning.temporal.schedule.getHandle("reconcile").describe();
    expect({ spec, state }).toMatchObject({
      spec: { intervals: [{ every: 60_000 }] },
      state: { paused: false },
    });
  });

  test("ends a claim whose workflow never started, uncharged, and frees its plan", async () => {
    const opening = await prepareOpening(awning);
    await claimWithoutWorkflow(awning, opening);
    await age(awning, await opening.id());
    await awning.reconcile();

    expect(await endOf(await opening.workflow())).toBe("FAILED");
    await expectUncharged(opening, await opening.send(), { reason: "interrupted" });
    await expectOpened(opening, await send(await sign(opening.payer, opening.plan.proUrl)));
  });

  test("undoes an opening that was terminated during its steps", async () => {
    const opening = await prepareOpening(awning);
    const { answer } = await opening.sendAndHoldAt("register_domain");
    await (await opening.workflow()).terminate();
    await age(awning, await opening.id());
    await awning.reconcile();
    await expectUncharged(opening, await answer, { reason: "interrupted", failedStep: "register_domain" });
  });

  test("finishes an opening and an order whose workflows were terminated during settlement", async () => {
    const [opening, order] = [await prepareOpening(awning), await prepareOrder(awning, await awning.shop())];
    const held = new Set();
    facilitator.rule = ({ path, json, drop }) => {
      if (path !== "/settle") return;
      held.add(json.paymentPayload.payload.authorization.from);
      drop();
    };
    const openingAnswer = opening.send();
    await eventually(() => expect(held.size).toBe(1));
    const orderAnswer = send(order.payment);
    const settling = 'WorkflowType IN ("settle", "decide") AND ExecutionStatus = "Running"';
    await eventually(async () => {
      const [workflowId] = await findWorkflows(awning, settling);
      await awning.temporal.workflow.getHandle(workflowId).terminate();
    });
    await (await opening.workflow()).terminate();
    facilitator.rule = undefined;

    await age(awning, await opening.id());
    await age(awning, await paymentIdOf(awning, order.payment));
    await awning.reconcile();
    await expectOpened(opening, await openingAnswer);
    const { tx } = (await orderAnswer).body.receipt;
    expect(await order.charges()).toMatchObject([{ tx }]);
  });

  test("refunds a late transfer for an opening, and records one for an order as owed", async () => {
    const opening = await failedOpening("twilio.buy");
    const order = await prepareOrder(awning, await awning.shop());
    facilitator.rule = (request) => (settles(request, order.buyer.address) ? SETTLEMENT_REFUSED : undefined);
    expect((await send(order.payment)).body.charged).toBe(false);

    await submitDirectly(awning.stack, opening.payment);
    const tx = await submitDirectly(awning.stack, order.payment);
    await age(awning, await opening.id());
    await age(awning, await paymentIdOf(awning, order.payment));
    await awning.reconcile();

    await expectRefundedOnce(opening);
    const { body: standing } = await awning.api("GET", order.payment.statusPath);
    expect(standing).toMatchObject({ status: "refunded", charged: true, refundOwed: true, tx });
    expect(await awning.transfers({ from: awning.stack.treasury, to: order.buyer.address })).toEqual([]);
  });

  test("sweeps a resource that appears after its undo, and touches neither a later attempt's nor a stranger's", async () => {
    const opening = await failedOpening("twilio.update");
    const retry = await prepareOpening(awning, opening);
    const reply = await retry.send();
    const label = `awning-${await opening.id()}`;
    const foreign = [`${label}-of another deployment`, "awning-pay_unknown", "The front desk"];
    for (const [index, FriendlyName] of [label, ...foreign].entries())
      await buyNumber(awning, { PhoneNumber: `+44207946000${index}`, FriendlyName });

    await age(awning, await opening.id());
    await age(awning, await retry.id());
    await awning.reconcile();

    await eventually(async () => {
      const { numbers, agents, hostedDomains } = await opening.made();
      expect(numbers).toMatchObject([
        { phone_number: reply.body.business.phone },
        ...foreign.map((name) => ({ friendly_name: name })),
      ]);
      expect([agents.length, hostedDomains.length]).toEqual([1, 2]);
    });
  });

  test("asks a retry to wait while it sweeps that domain, and does not call the domain taken", async () => {
    const opening = await failedOpening("twilio.buy");
    const retry = await sign(opening.payer, opening.plan.proUrl);
    const holds = "SELECT FROM openings WHERE holds_domain = $1";
    await awning.fault("vercel.list", "delay", { ms: 1_500 });
    await age(awning, await opening.id());
    const run = awning.reconcile();
    await eventually(async () => expect(await awning.sql(holds, [opening.domain])).toHaveLength(1));

    expect((await send(retry)).body).toMatchObject({ error: "open_in_progress", charged: false });
    await awning.clearFaults();
    await run;
    await eventually(async () => expect(await awning.sql(holds, [opening.domain])).toHaveLength(0));
    await expectOpened(opening, await send(retry));
  });
});

describe("Pro is not for sale", () => {
  /** Planned while the providers were there. */
  let unsold: Opening;
  const refusal = (...missing: string[]) => ({
    status: 503,
    body: { error: "pro_unavailable", missing: expect.arrayContaining(missing) },
  });

  test("to a payer past the cap on unpaid domains, who may still finish the opening that holds one", async () => {
    const unpaid = await failedOpening("porkbun.dns");
    const next = await prepareOpening(awning, { payer: unpaid.payer });
    expect(await next.send()).toMatchObject(refusal("AWNING_UNPAID_DOMAINS_PER_PAYER_DAY"));
    expect(await next.made()).toEqual(NOTHING);

    await expectOpened(unpaid, await send(await sign(unpaid.payer, unpaid.plan.proUrl)));
    expect((await next.send()).body.charged).toBe(true);
  });

  test("to a payer past the cap on unpaid phone lines, while others can buy", async () => {
    const { payer } = await failedOpening("elevenlabs.create");
    await awning.stack.restart("gateway", { AWNING_UNPAID_LINES_PER_PAYER_DAY: "1" });
    const opening = await prepareOpening(awning);
    expect(await send(await sign(payer, opening.plan.proUrl))).toMatchObject(
      refusal("AWNING_UNPAID_LINES_PER_PAYER_DAY"),
    );
    await expectOpened(opening, await opening.send());
  });

  test("to anyone past the day's cap on unpaid domains, until the day has passed", async () => {
    await failedOpening("porkbun.dns");
    await awning.stack.restart("gateway", { AWNING_UNPAID_DOMAINS_PER_DAY: "1" });
    const opening = await prepareOpening(awning);
    expect(await opening.send()).toMatchObject(refusal("AWNING_UNPAID_DOMAINS_PER_DAY"));

    await awning.sql("UPDATE domains SET ordered_at = ordered_at - interval '25 hours'");
    await expectOpened(opening, await opening.send());
  });

  test.each([
    ["without the treasury's key", { AWNING_TREASURY_PRIVATE_KEY: "" }, ["AWNING_TREASURY_PRIVATE_KEY"]],
    [
      "with real providers and no keys",
      { AWNING_MONEY: "test", AWNING_REAL_PROVIDERS: "1" },
      [
        "AWNING_PORKBUN_API_KEY",
        "AWNING_VERCEL_TOKEN",
        "AWNING_TWILIO_AUTH_TOKEN",
        "AWNING_ELEVENLABS_API_KEY",
      ],
    ],
  ])("%s, and names the settings", async (_, settings, missing) => {
    unsold ??= await prepareOpening(awning);
    await awning.stack.restart("worker", settings);
    await eventually(async () =>
      expect(await call("GET", unsold.plan.proUrl)).toMatchObject(refusal(...missing)),
    );
    expect(await unsold.send()).toMatchObject(refusal(...missing));
    expect(await unsold.charges()).toEqual([]);
  });
});
