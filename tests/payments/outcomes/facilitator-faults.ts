import { randomUUID } from "node:crypto";
import { BASE } from "@awning/chain";
import { startOptionsForGroup } from "@awning/workflows/names";
import { expect, test } from "@jest/globals";
import { x402Facilitator } from "@x402/core/facilitator";
import { toFacilitatorEvmSigner } from "@x402/evm";
import { ExactEvmScheme } from "@x402/evm/exact/facilitator";
import { createWalletClient, http, parseEther, publicActions } from "viem";
import { paymentIdOf } from "../../openings/support.ts";
import { eventually, send, sign } from "../../support/index.ts";
import { newAccount, submitDirectly } from "../../support/on-chain.ts";
import { expectNothingDelivered } from "../scene.ts";

const SHORT_LIFE = { validForSeconds: 15 };

const never = () => new Promise(() => {});
const verdict = (json: object) => ({ json: { transaction: "", network: BASE.network, ...json } });
const refusal = (errorReason = "insufficient_funds") => verdict({ success: false, errorReason });

/** A rule that takes the given rules in turn, and then stays with the last. */
function inTurn(...turns) {
  return (request) => (turns.length > 1 ? turns.shift() : turns[0])(request);
}

export function facilitatorFaults({ awning, scene }) {
  const losesItsReply = ({ drop }) => drop();

  test.concurrent.each([
    ["hangs", never],
    ["claims success with no transaction", () => verdict({ success: true })],
    [
      "claims success with an unknown transaction",
      () => verdict({ success: true, transaction: `0x${"ab".repeat(32)}` }),
    ],
    ["refuses only after a try whose reply was lost", inTurn(losesItsReply, () => refusal())],
    ["fails for a reason that does not rule out a broadcast", () => refusal("confirmation_timed_out")],
  ])(
    "one that %s leaves the payment undecided until a confirmed block passes its expiry",
    async (_, rule) => {
      const { pay, onSettle, expectUndecided, expectEndsUncharged } = await scene();
      onSettle(rule);
      const { payment, reply } = await pay(SHORT_LIFE);
      await expectUndecided(payment, reply);
      await expectEndsUncharged(payment, "authorization_expired");
      const confirmed = await awning.chain.getBlock({
        blockNumber: (await awning.chain.getBlockNumber()) - 2n,
      });
      expect(confirmed.timestamp).toBeGreaterThanOrEqual(BigInt(payment.authorization.validBefore));
    },
  );

  test.concurrent("one that shows another payment's transaction, of the same payer and price, sells nothing", async () => {
    const { url, buyer, pay, onSettle, standing, paidToOwner, expectUndecided } = await scene();
    const transaction = await submitDirectly(awning.stack, await sign(buyer, url));
    onSettle(() => verdict({ success: true, transaction }));
    const { payment, reply } = await pay(SHORT_LIFE);
    await expectUndecided(payment, reply);
    const failed = { status: "failed", charged: false, reason: "authorization_expired" };
    await eventually(async () => expect(await standing(payment)).toEqual(failed), 50_000);
    expectNothingDelivered(await send(payment));
    expect(await paidToOwner()).toHaveLength(1);
  });

  test.concurrent("a stuck payment delays no other, and moves to a workflow that shows its step and last error", async () => {
    const [slow, ...others] = await Promise.all([scene(), scene(), scene(), scene()]);
    const gate = Promise.withResolvers();
    slow.onSettle(() => gate.promise);
    const payments = await Promise.all([slow, ...others].map(({ buyer, url }) => sign(buyer, url)));
    await Promise.all(payments.map((payment) => send(payment)));
    await Promise.all(others.map((other, index) => other.expectEndsSold(payments[index + 1])));
    expect(await slow.standing(payments[0])).toEqual({ status: "pending", charged: null });

    const [{ id }] = await awning.sql("SELECT id FROM payments WHERE payer = lower($1)", [
      slow.buyer.address,
    ]);
    const workflow = awning.temporal.workflow.getHandle(`decide-${id}`);
    await eventually(async () =>
      expect(await workflow.describe()).toMatchObject({
        status: { name: "RUNNING" },
        priority: { priorityKey: 5 },
        memo: { lastError: expect.stringMatching(/^The facilitator (has not answered|did not answer)/) },
        searchAttributes: {
          Step: ["settle"],
          Payer: [slow.buyer.address.toLowerCase()],
          Business: [slow.shop.slug],
        },
      }),
    );
    gate.resolve();
    await slow.expectEndsSold(payments[0]);
    await workflow.result();
  });

  // Alone, or a neighbour's payment could share a group with these six, and wait as they do.
  test("in an outage a group stays together, and a payment joins one more however often it is sent again", async () => {
    const { url, buyer, onSettle, paidToOwner } = await scene({ stock: 6 });
    const gate = Promise.withResolvers();
    onSettle(() => gate.promise);
    const payments = await Promise.all(Array.from({ length: 6 }, () => sign(buyer, url)));
    const sendAll = () => Promise.all(payments.map((payment) => send(payment)));
    await sendAll();
    const ids = await Promise.all(payments.map((payment) => paymentIdOf(awning, payment)));
    // The gateway's own groups form by timing, so only this one is sure to hold all six.
    const group = await awning.temporal.workflow.start("settle", startOptionsForGroup("settle-outage", ids));
    await sendAll();
    await sendAll();

    await eventually(async () => {
      const { events } = await group.fetchHistory();
      const lastPause = events.findLast((event) => event.timerStartedEventAttributes);
      expect(Number(lastPause.eventTime.seconds) - Number(events[0].eventTime.seconds)).toBeGreaterThan(9);
    });
    const inputs: string[] = [];
    const query = 'WorkflowId STARTS_WITH "settle_"';
    for await (const { history } of awning.temporal.workflow.list({ query }).intoHistories())
      inputs.push(
        `${Buffer.from(history.events[0].workflowExecutionStartedEventAttributes.input.payloads[0].data)}`,
      );
    // One for the claim, and one for both times that it was sent again.
    expect(ids.map((id) => inputs.filter((input) => input.includes(id)).length)).toEqual(ids.map(() => 2));

    gate.resolve();
    await group.result();
    await eventually(async () => expect(await paidToOwner()).toHaveLength(6));
  });

  test.concurrent("a refusal of the first try ends the payment uncharged, and frees its stock and its key", async () => {
    const { pay, onSettle, expectEndsUncharged, expectEndsSold } = await scene();
    const identifier = randomUUID();
    onSettle(() => refusal());
    const { payment } = await pay({ identifier });
    await expectEndsUncharged(payment, "insufficient_funds");
    onSettle(undefined);
    await expectEndsSold((await pay({ identifier })).payment);
  });

  test.concurrent("one that refuses and broadcasts later leaves a refund that the owner owes", async () => {
    const { pay, onSettle, expectEndsUncharged, standing, orders, stock } = await scene();
    onSettle(() => refusal());
    const { payment } = await pay();
    await expectEndsUncharged(payment, "insufficient_funds");

    const tx = await submitDirectly(awning.stack, payment);
    await eventually(async () => {
      // The next review would otherwise be most of a minute away.
      await awning.sql("UPDATE payments SET review_at = now() WHERE nonce = $1 AND review_at IS NOT NULL", [
        payment.authorization.nonce,
      ]);
      await awning.reconcile();
      expect(await standing(payment)).toMatchObject({
        status: "refunded",
        charged: true,
        tx,
        refundOwed: true,
      });
    });
    const reply = await send(payment);
    expect(reply).toMatchObject({
      status: 502,
      body: { charged: true, refunded: false, refundOwed: true, tx },
    });
    expectNothingDelivered(reply);
    expect([await orders(), await stock()]).toMatchObject([[{ refundOwed: true }], 1]);
  });

  test.concurrent("settlement_pending keeps its hash, gets no fresh 402, and ends with one charge", async () => {
    const { buyer, url, pay, onSettle, standing, expectUndecided, expectEndsSold } = await scene();
    const [transaction, identifier] = [`0x${"cd".repeat(32)}`, randomUUID()];
    onSettle(() => verdict({ success: false, errorReason: "settlement_pending", transaction }));
    const { payment } = await pay({ identifier });
    await eventually(async () => expect((await standing(payment)).tx).toBe(transaction));
    for (const again of [
      payment,
      await sign(buyer, url, { identifier, quote: { accepts: [payment.accepted] } }),
    ]) {
      const reply = await send(again);
      await expectUndecided(payment, reply);
      expect(reply.body.tx).toBe(transaction);
    }
    onSettle(undefined);
    expect(await expectEndsSold(payment)).not.toBe(transaction);
  });

  test.concurrent.each([
    ["drops its reply, and then reports a used nonce", losesItsReply],
    ["answers 500, and then reports a used nonce", () => ({ status: 500, json: {} })],
  ])("one that broadcasts, %s, still sells once", async (_, afterBroadcast) => {
    const { pay, onSettle, expectEndsSold } = await scene();
    const broadcasts = async (request) => request.forward().then(() => afterBroadcast(request));
    onSettle(inTurn(broadcasts, () => refusal("invalid_exact_evm_nonce_already_used")));
    await expectEndsSold((await pay()).payment);
  });

  test.concurrent("one that broadcasts and then refuses the same try still sells once", async () => {
    const { pay, onSettle, expectEndsSold } = await scene();
    onSettle(({ forward }) => forward().then(() => refusal()));
    await expectEndsSold((await pay()).payment);
  });

  test.concurrent("one that answers 429 serves nothing free, and sells once it recovers", async () => {
    const { pay, onVerify, onSettle, expectUncharged, expectUndecided, expectEndsSold, standing } =
      await scene();
    const busy = () => ({ ...refusal(), status: 429 });
    onVerify(busy);
    onSettle(busy);
    const { payment, reply } = await pay();
    await expectUncharged(reply, 503, "unavailable");
    expect(await standing(payment)).toMatchObject({ error: "payment_not_found" });

    onVerify(undefined);
    await expectUndecided(payment, await send(payment));
    onSettle(undefined);
    await expectEndsSold(payment);
  });

  test.concurrent("one that verifies anything gets an empty wallet no goods", async () => {
    const { pay, onVerify, expectEndsUncharged } = await scene({ dollars: 0 });
    onVerify(() => ({ json: { isValid: true } }));
    await expectEndsUncharged((await pay()).payment, "invalid_exact_evm_insufficient_balance");
  });

  // Not concurrent: the reference imports its curve at each call, which jest forbids once another test has ended.
  test("Awning sells through x402's reference facilitator, in v2 and v1", async () => {
    const account = newAccount();
    await awning.chain.setBalance({ address: account.address, value: parseEther("1") });
    const transport = http(awning.stack.rpcUrl);
    const client = createWalletClient({ account, chain: awning.chain.chain, transport, pollingInterval: 50 });
    const signer = toFacilitatorEvmSigner({ ...client.extend(publicActions), address: account.address });
    const reference = new x402Facilitator().register(BASE.network, new ExactEvmScheme(signer));
    const ask = async ({ path, json }) => ({
      json: await reference[path.slice(1)](json.paymentPayload, json.paymentRequirements),
    });

    for (const version of [2, 1]) {
      const { url, buyer, onVerify, onSettle, expectEndsSold } = await scene();
      onVerify(ask);
      onSettle(ask);
      const payment = await sign(buyer, `${url}?idempotencyKey=${randomUUID()}`, { version });
      await send(payment);
      const { from } = await awning.chain.getTransaction({ hash: await expectEndsSold(payment) });
      expect(from).toBe(account.address.toLowerCase());
    }
  });
}
