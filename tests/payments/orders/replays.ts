import { randomUUID } from "node:crypto";
import { expect, test } from "@jest/globals";
import { concat, decodeFunctionData, multicall3Abi, parseAbi, toHex } from "viem";
import { eventually, quoteOf, type Reply, send, sign } from "../../support/index.ts";
import { newAccount, payStranger } from "../../support/on-chain.ts";
import { CONTENT, distinct, expectNothingDelivered } from "../scene.ts";

const tokenAbi = parseAbi([
  "function transferWithAuthorization(address, address, uint256, uint256, uint256, bytes32, uint8, bytes32, bytes32)",
]);

const KEY_KINDS = {
  "payment-identifier": async (buyer, url, key) => send(await sign(buyer, url, { identifier: key })),
  "Idempotency-Key header": async (buyer, url, key) =>
    send(await sign(buyer, url), { headers: { "idempotency-key": key } }),
  "idempotencyKey parameter": async (buyer, url, key) =>
    send(await sign(buyer, `${url}?idempotencyKey=${key}`, { version: 1 })),
};

function expectOnlyToldItIsUsed(reply: Reply) {
  expect(reply).toMatchObject({ status: 409, body: { error: "payment_already_used", charged: true } });
  expectNothingDelivered(reply);
}

export function replays({ awning, second, scene }) {
  /** The payment in a transaction, as any reader of the chain finds it. */
  async function readFromChain(hash) {
    const { input } = await awning.chain.getTransaction({ hash });
    const [[{ callData }]] = decodeFunctionData({ abi: multicall3Abi, data: input }).args;
    const { args } = decodeFunctionData({ abi: tokenAbi, data: callData });
    const [from, to, value, validAfter, validBefore, nonce, v, r, s] = args.map(String);
    return {
      authorization: { from, to, value, validAfter, validBefore, nonce },
      signature: concat([r, s, toHex(Number(v))]),
    };
  }

  test("the official client's retry with its key gets the first answer, after a reprice and with no stock left", async () => {
    const [{ slug, token, offer }, buyer, other] = await Promise.all([
      awning.shop({ stock: 1 }),
      awning.wallet(),
      awning.wallet(),
    ]);
    const retry = { method: "POST", headers: { "idempotency-key": randomUUID() } };
    const first = await (await buyer.fetch(offer.buyUrl, retry)).json();
    await awning.api("PATCH", `/v1/businesses/${slug}/offers/${offer.sku}`, { priceUsd: 7 }, { token });

    expect(await (await buyer.fetch(offer.buyUrl, retry)).json()).toEqual(first);
    expect(await (await other.fetch(offer.buyUrl, retry)).json()).toMatchObject({
      error: "sold_out",
      charged: false,
    });
    expect(await awning.transfers({ from: buyer.address })).toMatchObject([{ tx: first.receipt.tx }]);
  });

  test.each([
    ["one gateway", (url) => url],
    ["two gateways", (url, index) => (index % 2 ? second.at(url) : url)],
  ])("ten copies at once to %s make one order and one transfer, and all get its answer", async (_, route) => {
    const { url, buyer, expectSoldOnce, orders, stock } = await scene({ stock: 1, dollars: 5 });
    const payment = await sign(buyer, url);
    const replies = await Promise.all(
      Array.from({ length: 10 }, (_, index) => send(payment, { url: route(url, index) })),
    );
    await expectSoldOnce(replies[0]);
    for (const { body } of replies) expect(body).toEqual(replies[0].body);
    expect([(await orders()).length, await stock()]).toEqual([1, 0]);
  });

  test("a buyer who hangs up gets the answer by sending the payment again", async () => {
    const { url, buyer, expectSoldOnce, standing } = await scene();
    const payment = await sign(buyer, url);
    const hangUp = new AbortController();
    second.facilitator.rule = () => hangUp.abort();
    await expect(
      fetch(second.at(url), { headers: payment.headers, signal: hangUp.signal }),
    ).rejects.toThrow();
    await eventually(async () => expect((await standing(payment)).status).toBe("settled"));
    await expectSoldOnce(await send(payment));
  });

  test("a replay gets the first answer after the offer has changed and after it is gone", async () => {
    const { url, buyer, expectSoldOnce, changeOffer, removeOffer } = await scene();
    const [identifier, quote] = [randomUUID(), await quoteOf(url)];
    const payment = await sign(buyer, url, { identifier });
    const first = await send(payment);
    for (const change of [() => changeOffer({ priceUsd: 6, content: "Newer" }), removeOffer]) {
      expect((await change()).status).toBe(200);
      for (const again of [payment, await sign(buyer, url, { identifier, quote })]) {
        const reply = await send(again);
        expect(reply.body).toEqual(first.body);
        expect(reply.headers.get("payment-response")).toBe(first.headers.get("payment-response"));
      }
    }
    await expectSoldOnce(first);
  });

  test("a header rebuilt from the chain learns only that the payment is used", async () => {
    const { url, buyer, expectSoldOnce } = await scene();
    const first = await send(await sign(buyer, url, { identifier: "guessable-key-01" }));
    const payload = await readFromChain(first.body.receipt.tx);
    const [accepted] = (await quoteOf(url)).accepts;
    const rebuilt = [
      { x402Version: 1, scheme: "exact", network: "base", payload },
      { x402Version: 2, accepted, payload },
      { x402Version: 2, accepted: { ...accepted, extra: undefined }, payload },
    ];
    for (const envelope of rebuilt) {
      const payment = { url, headers: { "payment-signature": btoa(JSON.stringify(envelope)) } };
      for (const key of ["", "guessable-key-01", randomUUID()])
        expectOnlyToldItIsUsed(await send(payment, { headers: { "idempotency-key": key } }));
    }
    await expectSoldOnce(first);
  });

  test("a v1 payment is replayed only with a key of 22 characters or more", async () => {
    const { url, buyer, paidToOwner } = await scene();
    for (const key of ["", "k".repeat(21), "k".repeat(22)]) {
      const payment = await sign(buyer, `${url}?idempotencyKey=${key}`, { version: 1 });
      expect((await send(payment)).body.fulfillment.content).toBe(CONTENT);
      const again = await send(payment);
      if (key.length < 22) expectOnlyToldItIsUsed(again);
      else expect(again.body.fulfillment.content).toBe(CONTENT);
    }
    expect(await paidToOwner()).toHaveLength(3);
  });

  test("a used payment buys nothing else, and is never called uncharged", async () => {
    const [{ url, buyer, expectSoldOnce }, other] = await Promise.all([scene(), scene()]);
    const payment = await sign(buyer, url);
    const first = await send(payment);
    const brokenIdentifier = {
      ...payment.envelope,
      extensions: { "payment-identifier": { info: { id: 7 } } },
    };
    const requests = [
      { url: other.url },
      { url: `${url}-gone` },
      { body: { buyerNote: "Another" } },
      { body: "{" },
      { headers: { "payment-signature": btoa(JSON.stringify(brokenIdentifier)) } },
    ];
    for (const request of requests) expectOnlyToldItIsUsed(await send(payment, request));
    await expectSoldOnce(first);
  });

  test.each(Object.keys(KEY_KINDS))(
    "a freshly signed retry with the same %s gets the first answer, though the wallet is now empty",
    async (kind) => {
      const { url, buyer, expectSoldOnce } = await scene({ dollars: 5 });
      const key = randomUUID();
      const first = await KEY_KINDS[kind](buyer, url, key);
      const retry = await KEY_KINDS[kind](buyer, url, key);
      await expectSoldOnce(retry);
      expect(retry.body).toEqual(first.body);
    },
  );

  test("freshly signed retries that race across two gateways are charged once", async () => {
    const { url, buyer, expectSoldOnce } = await scene();
    const identifier = randomUUID();
    const payments = await Promise.all(Array.from({ length: 8 }, () => sign(buyer, url, { identifier })));
    const replies = await Promise.all(
      payments.map((payment, index) => send(payment, { url: index % 2 ? second.at(url) : url })),
    );
    for (const reply of replies) await expectSoldOnce(reply);
    expect(distinct(replies.map(({ body }) => body.order.id))).toHaveLength(1);
  });

  test("a used key with another offer, body, price or a bad signature is a conflict", async () => {
    const [{ url, buyer, expectSoldOnce }, other] = await Promise.all([scene(), scene()]);
    const identifier = randomUUID();
    const first = await send(await sign(buyer, url, { identifier }));
    const spent = { nonce: toHex(1, { size: 32 }) };
    await payStranger(awning.stack, buyer, 1, spent);
    const forger = { account: { ...newAccount(), address: buyer.address } };

    const replies = [
      await send(await sign(buyer, other.url, { identifier })),
      await send(await sign(buyer, url, { identifier }), { body: { buyerNote: "Another" } }),
      await send(await sign(buyer, url, { identifier, accepted: { amount: "1" } })),
      await send(await sign(buyer, url, { identifier, authorization: spent })),
      await send(await sign(buyer, url, { identifier, validForSeconds: -1 })),
      await send(await sign(forger, url, { identifier })),
    ];
    for (const reply of replies) {
      expect(reply).toMatchObject({
        status: 409,
        body: { error: "payment_identifier_conflict", charged: false },
      });
      expectNothingDelivered(reply);
    }
    await expectSoldOnce(first);
  });

  test("another payer's use of a key is a purchase of its own", async () => {
    const [mine, theirs] = await Promise.all([scene(), scene()]);
    const identifier = randomUUID();
    const first = await send(await sign(mine.buyer, mine.url, { identifier }));
    const next = await send(await sign(theirs.buyer, mine.url, { identifier }));
    await mine.expectSoldOnce(first);
    await theirs.expectSoldOnce(next);
    expect(next.body.order.id).not.toBe(first.body.order.id);
  });
}
