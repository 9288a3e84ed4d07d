import { expect, test } from "@jest/globals";
import { toHex } from "viem";
import { call, decodeHeader, eventually, type Payment, send, sign, usd } from "../../support/index.ts";
import { cancel, newAccount, quoteFor, smartWallet, withMiningPaused } from "../../support/on-chain.ts";

export function chainFaults({ awning, node, scene }) {
  /** Each round of the worker begins by asking for the head, so after three of those two whole rounds are over. */
  async function twoRounds(rule = () => undefined) {
    let heads = 0;
    node.rule = (request) => {
      if (request.json.method === "eth_blockNumber") heads++;
      return rule(request);
    };
    await eventually(() => expect(heads).toBeGreaterThanOrEqual(3));
  }

  const reply = ({ id }, result) => ({ json: { jsonrpc: "2.0", id, result } });

  test.each([
    [
      "is down",
      () =>
        ({ drop }) =>
          drop(),
    ],
    [
      "is behind",
      (head) =>
        ({ json }) =>
          json.method === "eth_blockNumber" ? reply(json, toHex(head)) : undefined,
    ],
    [
      "has lost its receipts and logs",
      () =>
        ({ json }) => {
          if (json.method === "eth_getTransactionReceipt") return reply(json, null);
          return json.method === "eth_getLogs" ? reply(json, []) : undefined;
        },
    ],
  ])("while the RPC node %s, a mined payment stays undecided, and then it sells", async (_, ruleAt) => {
    const { pay, paidToOwner, expectUndecided, expectEndsSold } = await scene();
    const rule = ruleAt(await awning.chain.getBlockNumber());
    node.rule = rule;
    const { payment } = await pay();
    await eventually(async () => expect(await paidToOwner()).toHaveLength(1));
    await awning.chain.mine({ blocks: 3, interval: 0 });
    await twoRounds(rule);
    await expectUndecided(payment, await send(payment));
    node.rule = undefined;
    await expectEndsSold(payment);
  });

  test("a smart wallet's new signature for a used key is not called invalid when the node cannot check it", async () => {
    const [{ url, standing }, wallet, gateway] = await Promise.all([
      scene(),
      smartWallet(awning.stack),
      awning.stack.startReplica("gateway", { AWNING_RPC_URL: node.url }),
    ]);
    const signWithKey = (options = {}) => sign(wallet, url, { identifier: "one-and-the-same", ...options });
    const sendThere = (payment: Payment) =>
      send({ ...payment, url: payment.url.replace(awning.stack.gateway, gateway.url) });
    const [first, retry, forged] = [
      await signWithKey(),
      await signWithKey(),
      await signWithKey({ changeSignature: () => "0xdeadbeef" }),
    ];
    try {
      await send(first);
      await eventually(async () => {
        await awning.chain.mine({ blocks: 1, interval: 0 });
        expect((await standing(first)).charged).toBe(true);
      });

      // Only the check of a wallet's signature is a call to no address.
      const error = { code: -32005, message: "Too many requests" };
      node.rule = ({ json: { id, method, params } }) =>
        method === "eth_call" && !params[0].to ? { json: { jsonrpc: "2.0", id, error } } : undefined;
      expect(await sendThere(retry)).toMatchObject({ status: 503, body: { charged: null } });
      node.rule = undefined;
      expect((await sendThere(retry)).status).toBe(200);
      expect((await sendThere(forged)).body.error).toBe("payment_identifier_conflict");
    } finally {
      await gateway.stop();
    }
    expect(await awning.transfers({ from: wallet.address })).toHaveLength(1);
  });

  /** Mines a payment two blocks deep, one short of what counts, and then drops both blocks. */
  async function payAndReorg({ pay, paidToOwner, standing, expectUndecided }, afterReorg = async () => {}) {
    let payment: Payment;
    await withMiningPaused(awning.stack, async () => {
      const id = await awning.chain.snapshot();
      ({ payment } = await pay());
      await eventually(async () => expect((await awning.chain.getTxpoolStatus()).pending).toBe(1));
      await awning.chain.mine({ blocks: 2, interval: 0 });
      const [{ tx }] = await paidToOwner();
      await eventually(async () => expect((await standing(payment)).tx).toBe(tx));
      await twoRounds();
      await expectUndecided(payment, await send(payment));

      await awning.chain.revert({ id });
      expect(await paidToOwner()).toEqual([]);
      await afterReorg(payment);
    });
    return payment;
  }

  test("a transaction that a reorg drops is sent again, and sells once", async () => {
    const made = await scene();
    await made.expectEndsSold(await payAndReorg(made));
  });

  test("an outside seller hears of success only once the transfer has its confirmations", async () => {
    const { facilitator, facilitatorAdminKey } = awning.stack;
    const post = async (path: string, key: string, body: object) =>
      (await call("POST", facilitator + path, { body, headers: { authorization: `Bearer ${key}` } })).body;
    const { key } = await post("/admin/callers", facilitatorAdminKey, { name: "outsider" });
    const quote = quoteFor(newAccount().address, usd(1));
    const { headers } = await sign(await awning.wallet(), "", { quote });
    const { success, transaction: hash } = await post("/settle", key, {
      x402Version: 2,
      paymentPayload: decodeHeader(headers["payment-signature"]),
      paymentRequirements: quote.accepts[0],
    });
    expect(success).toBe(true);
    const { blockNumber } = await awning.chain.getTransactionReceipt({ hash });
    expect(await awning.chain.getBlockNumber({ cacheTime: 0 })).toBeGreaterThanOrEqual(blockNumber + 2n);
  });

  test("a payment that a reorg replaces with its cancellation is never delivered", async () => {
    const made = await scene();
    const payment = await payAndReorg(made, ({ authorization }) =>
      cancel(awning.stack, made.buyer, authorization.nonce),
    );
    await made.expectEndsUncharged(payment, "authorization_spent_otherwise");
  });
}
