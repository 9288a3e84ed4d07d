import { afterEach, describe, expect, test } from "@jest/globals";
import { type Awning, call, decodeHeader, eventually, quoteOf, usd } from "../support/index.ts";
import { orderOf, TOOLS } from "../ways/goods.ts";
import { moneyRules } from "../ways/money-rules.ts";
import { place } from "../ways/payer.ts";
import { chooseRail, shopTaking } from "./polygon.ts";
import { askFacilitator, solanaFacilitatorTests } from "./solana-facilitator.ts";
import { headersOf, onSolana, onSolanaPayer, SOLANA } from "./solana-payer.ts";

/** Until the last block that could hold a blockhash of now is final. */
const PAST_EXPIRY = 150 + 32 + 1;

export function solanaTests(awning: Awning) {
  const solana = onSolana(awning);
  const order = () => orderOf(awning, TOOLS.good);
  const congest = (isOn: boolean) => solana.rpc("sandbox_dropTransactions", isOn);
  const pay = async (buyer, wanted, changes?) => place(wanted, headersOf(await buyer.sign(wanted, changes)));
  const expectCleanAudit = async () =>
    expect((await awning.admin("GET", "/v1/admin/audit")).body).toMatchObject({ problems: [] });

  /** What the facilitator has stored and sent, while the network drops it. */
  const unlanded = () =>
    eventually(async () => {
      const rows = await awning.sql("SELECT signature, wire FROM solana_settlements WHERE outcome IS NULL");
      expect(rows).toHaveLength(1);
      return rows[0];
    });

  afterEach(() => congest(false));

  describe("the money rules", () => moneyRules(awning, onSolanaPayer));
  describe("the facilitator", () => solanaFacilitatorTests(awning));

  test("a shop is paid at its own address, and refunds from there", async () => {
    const [owner, buyer] = await Promise.all([0n, usd(10)].map(solana.wallet));
    const shop = await shopTaking(awning, "solana", ` ${owner.address} `);
    const paid = await pay(buyer, { url: shop.offer.buyUrl });
    const [{ signature }] = await buyer.history();
    expect(paid.body.receipt).toMatchObject({ network: SOLANA.network, payTo: owner.address });
    expect(decodeHeader(paid.headers.get("payment-response"))).toMatchObject({ transaction: signature });
    expect(await owner.balance()).toBe(usd(5));

    const detail = await awning.api("GET", `/v1/orders/${paid.body.order.id}`, undefined, {
      token: shop.token,
    });
    expect(await pay(owner, { url: detail.body.refundUrl })).toMatchObject({ status: 200 });
    expect(await buyer.balance()).toBe(usd(10));

    const { generateKeyPairSigner } = await import("@solana/kit");
    for (const address of [shop.payTo, SOLANA.asset, (await generateKeyPairSigner()).address])
      expect((await chooseRail(awning, shop, { rail: "solana", address })).body).toMatchObject({
        field: "address",
      });
  });

  test("other terms, an old blockhash and long work are refused uncharged", async () => {
    const [buyer, other] = await Promise.all([usd(100), 0n].map(solana.wallet));
    const refusal = (error: string) => ({ status: 402, body: { error, charged: false } });
    expect(await pay(buyer, order(), { amount: "999" })).toMatchObject(refusal("amount_mismatch"));
    expect(await pay(buyer, order(), { payTo: other.address })).toMatchObject(refusal("payto_mismatch"));

    const payment = headersOf(await buyer.sign(order()));
    const { proUrl } = await awning.plan();
    expect((await quoteOf(proUrl)).accepts.map(({ network }) => network)).not.toContain(SOLANA.network);
    expect(await call("POST", proUrl, { headers: payment })).toMatchObject(refusal("unsupported_scheme"));

    // The chain would still take it, but not once the work is done.
    await solana.rpc("sandbox_skipSlots", 120);
    expect(await place(order(), payment)).toMatchObject(refusal("authorization_expires_too_soon"));
    expect(await buyer.history()).toEqual([]);
  });

  test("on a network with shorter slots, a blockhash is too old sooner", async () => {
    const buyer = await solana.wallet(usd(1));
    const payment = headersOf(await buyer.sign(order()));
    // The 48 blocks that are left would last 19 s at the old pace, and now last under 10 s.
    await solana.rpc("sandbox_skipSlots", 102);
    await solana.rpc("sandbox_setSlotMs", 200);
    const reply = await place(order(), payment).finally(() => solana.rpc("sandbox_setSlotMs", 400));
    expect(reply).toMatchObject({ status: 402, body: { error: "authorization_expires_too_soon" } });
  });

  test("a transfer that never lands fails only when its blockhash is dead in a final block", async () => {
    const buyer = await solana.wallet(usd(1));
    await congest(true);
    const payment = await buyer.sign(order());
    const reply = place(order(), headersOf(payment));
    const { signature } = await unlanded();
    await solana.rpc("sandbox_skipSlots", PAST_EXPIRY);

    expect(await reply).toMatchObject({
      status: 402,
      body: { charged: false, reason: "authorization_expired" },
    });
    await congest(false);
    expect(await askFacilitator(awning, "settle", payment)).toMatchObject({
      errorReason: "invalid_exact_svm_transaction_expired",
      transaction: signature,
    });
    expect(await buyer.balance()).toBe(usd(1));
  });

  test("a failed payment that lands after all is refunded once, even if the first refund expires", async () => {
    const buyer = await solana.wallet(usd(1));
    const failing = orderOf(awning, TOOLS.failing);
    const payment = await buyer.sign(failing);
    const { statusUrl } = (await place(failing, headersOf(payment))).body;
    // The seller never hears this transaction's id.
    expect(await askFacilitator(awning, "settle", payment)).toMatchObject({ success: true });

    await congest(true);
    await awning.sql("UPDATE payments SET review_at = now() WHERE payer = $1", [buyer.address]);
    const reconciled = awning.reconcile();
    const first = await unlanded();
    await solana.rpc("sandbox_skipSlots", PAST_EXPIRY);
    await congest(false);

    const { refundTx } = await eventually(async () => {
      const { body } = await call("GET", statusUrl);
      expect(body).toMatchObject({ status: "refunded", refundTx: expect.any(String) });
      return body;
    });
    await reconciled;
    expect(refundTx).not.toBe(first.signature);
    expect(await buyer.history()).toMatchObject([{ signature: refundTx }, {}]);
    expect(await buyer.balance()).toBe(usd(1));
    await expectCleanAudit();
  });

  test("when the facilitator dies before its reply, the chain alone proves the payment", async () => {
    const buyer = await solana.wallet(usd(1));
    await congest(true);
    const payment = await buyer.sign(order());
    const reply = place(order(), headersOf(payment));
    const { signature, wire } = await unlanded();
    await awning.stack.hold("facilitator");
    try {
      await congest(false);
      await solana.rpc("sendTransaction", wire, { encoding: "base64", skipPreflight: true });
      const { status, headers } = await reply;
      expect(status).toBe(200);
      expect(decodeHeader(headers.get("payment-response"))).toMatchObject({ transaction: signature });
    } finally {
      await awning.stack.release("facilitator");
    }
    expect(await askFacilitator(awning, "settle", payment)).toMatchObject({
      success: true,
      transaction: signature,
    });
    expect(await buyer.balance()).toBe(usd(1) - TOOLS.price);
  });
}
