// Orders while the facilitator, the RPC node, the payer or the chain misbehaves. A transfer counts after three blocks.
import { afterAll, afterEach, beforeAll, describe, expect } from "@jest/globals";
import { eventually, type ProxyRule, send, sign, startProxy, useAwning } from "../support/index.ts";
import { chainFaults } from "./outcomes/chain-faults.ts";
import { facilitatorFaults } from "./outcomes/facilitator-faults.ts";
import { payerMoves } from "./outcomes/payer-moves.ts";
import { expectNothingDelivered, openScenes, type Scenes } from "./scene.ts";

const [facilitator, node] = await Promise.all([startProxy(), startProxy()]);
const awning = useAwning({
  env: { AWNING_FACILITATOR_URL: facilitator.url, AWNING_CONFIRMATIONS: "3", AWNING_ANSWER_WAIT_MS: "2000" },
  serviceEnv: { worker: { AWNING_RPC_URL: node.url } },
});

/** By payer and path, so that tests can run side by side. */
const rules = new Map<string, ProxyRule>();
facilitator.rule = (request) =>
  rules.get(request.json?.paymentPayload.payload.authorization.from + request.path)?.(request);

let scenes: Scenes;
beforeAll(async () => {
  facilitator.target = awning.stack.facilitator;
  node.target = awning.stack.rpcUrl;
  scenes = await openScenes(awning);
});
afterEach(() => {
  node.rule = undefined;
});
afterAll(() => {
  facilitator.close();
  node.close();
});

/** A scene whose offer has one unit in stock, and whose buyer's payments can be given rules of their own. */
async function scene(fields = {}) {
  const made = await scenes({ stock: 1, ...fields });
  const setRule = (path: string) => (rule?: ProxyRule) =>
    rules.set(made.buyer.address.toLowerCase() + path, rule);

  /** Waits for a payment's ending, and collects its answer. */
  async function finalReply(payment) {
    expect(await made.standing(payment)).toHaveProperty("status");
    await eventually(
      async () => expect((await made.standing(payment)).charged).toEqual(expect.any(Boolean)),
      50_000,
    );
    return send(payment);
  }

  async function expectUndecided(payment, reply) {
    expect(reply).toMatchObject({ status: 409, body: { error: "payment_in_progress", charged: null } });
    expect(reply.body.statusUrl).toBe(awning.stack.gateway + payment.statusPath.toLowerCase());
    expect(reply.headers.get("retry-after")).toBe("2");
    expectNothingDelivered(reply);
    expect(await made.standing(payment)).toMatchObject({ status: "pending", charged: null });
    expect(await made.stock()).toBe(0);
  }

  return {
    ...made,
    onVerify: setRule("/verify"),
    onSettle: setRule("/settle"),
    expectUndecided,

    /** Signs and sends a payment, and returns it with its first reply. */
    async pay(options = {}) {
      const payment = await sign(made.buyer, made.url, options);
      return { payment, reply: await send(payment) };
    },

    async expectEndsSold(payment) {
      const reply = await finalReply(payment);
      await made.expectSoldOnce(reply);
      expect(await made.standing(payment)).toEqual({
        status: "settled",
        charged: true,
        tx: reply.body.receipt.tx,
      });
      expect(await made.stock()).toBe(0);
      return reply.body.receipt.tx;
    },

    async expectEndsUncharged(payment, reason: string) {
      await made.expectUncharged(await finalReply(payment), 402, "settlement_failed");
      expect(await made.standing(payment)).toEqual({ status: "failed", charged: false, reason });
      expect(await made.stock()).toBe(1);
    },
  };
}

const world = { awning, node, scene };
describe("the facilitator", () => facilitatorFaults(world));
describe("the payer", () => payerMoves(world));
describe("the chain", () => chainFaults(world));
