import { BASE, PERMIT2, readPermitOutcomes } from "@awning/chain";
import { expect, test } from "@jest/globals";
import { wrapFetchWithPayment } from "@x402/fetch";
import { parseAbi, parseEther, toHex } from "viem";
import { type Awning, call, decodeHeader, eventually, usd } from "../support/index.ts";
import { holdLock } from "../support/lock.ts";
import { buy, demandFor, newKey, place } from "../ways/payer.ts";
import { x402 } from "../ways/payers.ts";
import { CHAT, chatOf, costOf, upto, uptoClient, withUnpaidWorkAtItsCap } from "./support.ts";

const permitOf = (payment) => decodeHeader(payment["payment-signature"]).payload.permit2Authorization;

export function uptoCases(awning: Awning): void {
  const orderOf = (body: object, idempotencyKey?: string) => ({
    url: awning.stack.gateway + CHAT,
    body,
    idempotencyKey,
  });
  const quoteOf = async (order) => decodeHeader((await demandFor(order)).headers.get("payment-required"));

  test("only a metered route offers it, before exact, and its 402 says who pays what", async () => {
    const { accepts, resource } = await quoteOf(orderOf(chatOf(200)));
    expect(accepts.map(({ scheme }) => scheme)).toEqual(["upto", "exact"]);
    expect(resource.description).toMatch(/^Uses an AI model\..*any other way pays all of it/);
    const fixed = await quoteOf({ url: `${awning.stack.gateway}/api/uuid` });
    expect(fixed.accepts.map(({ scheme }) => scheme)).toEqual(["exact"]);
  });

  test("the official client is charged what it used, and exact the ceiling", async () => {
    const [metered, whole] = await Promise.all([upto.open(awning, usd(1)), x402.open(awning, usd(1))]);
    const order = orderOf(chatOf(200));
    const ceiling = BigInt((await quoteOf(order)).accepts[0].amount);
    const response = await wrapFetchWithPayment(fetch, uptoClient(awning, metered.wallet))(order.url, {
      method: "POST",
      body: JSON.stringify(order.body),
    });
    const used = costOf((await response.json()).usage);
    expect(used).toBeLessThan(ceiling);
    expect(decodeHeader(response.headers.get("payment-response")).amount).toBe(`${used}`);
    expect(await metered.charges()).toEqual({ count: 1, total: used });

    expect((await buy(whole, order)).status).toBe(200);
    expect(await whole.charges()).toEqual({ count: 1, total: ceiling });
  });

  test("a retry signs the ceiling again, and gets the first answer", async () => {
    const buyer = await upto.open(awning, usd(1));
    const order = orderOf(chatOf(200), newKey());
    const [first, again] = [await buy(buyer, order), await buy(buyer, order)];
    expect(again.body).toEqual(first.body);
    expect(await buyer.charges()).toEqual({ count: 1, total: costOf(first.body.usage) });
  });

  test("a balance below the ceiling buys nothing, and a wallet cannot stream", async () => {
    const buyer = await upto.open(awning, usd("0.004"));
    expect(await buy(buyer, orderOf(chatOf(1)))).toMatchObject({ status: 402, body: { charged: false } });
    expect(await buy(buyer, orderOf(chatOf(1, { stream: true, max_tokens: 9 })))).toMatchObject({
      status: 400,
      body: { error: { param: "stream" }, charged: false },
    });
    expect(await buyer.charges()).toEqual({ count: 0, total: 0n });
  });

  test("a payer who cancels the permit during the work gets nothing, though an equal transfer is on the chain", async () => {
    const buyer = await upto.open(awning, usd(1));
    const order = orderOf(chatOf(400));
    const earlier = await buy(buyer, order);
    const payment = await buyer.authorize(order);
    const nonce = BigInt(permitOf(payment).nonce);
    await awning.chain.setBalance({ address: buyer.address, value: parseEther("1") });
    const cancel = () =>
      awning.chain.writeContract({
        account: buyer.wallet.account,
        address: PERMIT2,
        abi: parseAbi(["function invalidateUnorderedNonces(uint256 word, uint256 mask)"]),
        args: [nonce >> 8n, 1n << (nonce & 255n)],
      });

    // The lock holds the work's end, where a long answer is stored, until the cancellation is mined.
    const unlock = await holdLock(awning, "tool_results IN SHARE MODE");
    const reply = place(order, payment);
    try {
      const path = `/v1/payments/${BASE.network}/${buyer.address}/${toHex(nonce, { size: 32 })}`;
      await eventually(async () => expect((await call("GET", awning.stack.gateway + path)).status).toBe(200));
      await awning.chain.waitForTransactionReceipt({ hash: await cancel(), pollingInterval: 50 });
    } finally {
      await unlock();
    }
    expect(await reply).toMatchObject({
      status: 402,
      body: { charged: false, reason: "authorization_spent_otherwise" },
    });
    expect(await buyer.charges()).toEqual({ count: 1, total: costOf(earlier.body.usage) });

    // Of the two calls, only the cancelled one stays counted as Awning's loss.
    const bucket = `unpaid work:${buyer.address.toLowerCase()}`;
    await eventually(async () =>
      expect(await awning.sql("SELECT cost FROM quota_uses WHERE bucket = $1", [bucket])).toEqual([
        { cost: Number(permitOf(payment).permitted.amount) },
      ]),
    );
    await withUnpaidWorkAtItsCap(awning, async () =>
      expect(await buy(buyer, order)).toMatchObject({ status: 429, body: { charged: false } }),
    );
  });

  test("the chain alone tells a paid permit from an open and an expired one", async () => {
    const buyer = await upto.open(awning, usd(1));
    const order = orderOf(chatOf(200));
    const payment = await buyer.authorize(order);
    const { transaction: tx, amount } = decodeHeader(
      (await place(order, payment)).headers.get("payment-response"),
    );
    const { witness, nonce, deadline } = permitOf(payment);
    const paid = {
      from: buyer.address.toLowerCase(),
      to: witness.to.toLowerCase(),
      value: BigInt(amount),
      nonce: toHex(BigInt(nonce), { size: 32 }),
      validBefore: BigInt(deadline),
    };
    const other = { ...paid, nonce: toHex(7, { size: 32 }) };
    const chain = { client: awning.chain, rail: BASE, confirmations: 1, logRange: 1_000 };
    const inquiries = [
      { authorization: paid },
      { authorization: { ...paid, value: paid.value + 1n } },
      { authorization: other, tx },
      { authorization: { ...other, validBefore: 1n } },
    ];
    const outcomes = inquiries.map((inquiry) =>
      readPermitOutcomes(chain, [{ ...inquiry, since: new Date() }]),
    );
    expect((await Promise.all(outcomes)).flat()).toEqual([
      { state: "paid", tx },
      { state: "spent_otherwise" },
      { state: "unused" },
      { state: "expired" },
    ]);
  });

  test("a gateway that lacks the provider answers a retry, and takes no new payment", async () => {
    const buyer = await upto.open(awning, usd(1));
    const order = orderOf(chatOf(1), newKey());
    const [payment, resigned] = [await buyer.authorize(order), await buyer.authorize(order)];
    const { id } = (await place(order, payment)).body;

    const lacking = await awning.stack.startReplica("gateway", { AWNING_SANDBOX_URL: undefined });
    const there = { ...order, url: lacking.url + CHAT };
    const replies = await Promise.all([
      place(there, payment),
      place(there, resigned),
      place({ ...there, idempotencyKey: newKey() }, resigned),
    ]).finally(lacking.stop);

    expect(replies).toMatchObject([
      { status: 200, body: { id } },
      { status: 200, body: { id } },
      { status: 503, body: { error: { code: "tool_unavailable" }, charged: false } },
    ]);
    expect((await buyer.charges()).count).toBe(1);
  });

  test("money that arrives for a payment which was given up is refunded from the treasury", async () => {
    const buyer = await upto.open(awning, usd(1));
    const { usage } = (await buy(buyer, orderOf(chatOf(200)))).body;
    const failure = { error: "settlement_failed", reason: "given_up", message: "Given up." };
    await awning.sql(
      "UPDATE payments SET status = 'failed', tx = NULL, result = NULL, failure = $1, review_at = now() WHERE payer = $2",
      [failure, buyer.address.toLowerCase()],
    );
    await awning.reconcile();
    await eventually(async () => {
      const refunds = await awning.transfers({ from: awning.stack.treasury, to: buyer.address });
      expect(refunds.map(({ value }) => value)).toEqual([costOf(usage)]);
    });
  });
}
