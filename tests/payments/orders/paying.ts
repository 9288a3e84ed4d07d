import { expect, test } from "@jest/globals";
import { x402Client, x402HTTPClient } from "@x402/core/client";
import { decodePaymentResponseHeader } from "@x402/core/http";
import { ExactEvmSchemeV1 } from "@x402/evm/exact/v1/client";
import { concat, type Hex, parseSignature, slice, toHex } from "viem";
import { toReply } from "../../support/http.ts";
import {
  call,
  decodeHeader,
  eventually,
  type Payment,
  type Reply,
  send,
  sign,
  usd,
} from "../../support/index.ts";
import {
  highSTwin,
  newAccount,
  nowInSeconds,
  smartWallet,
  undeployedWallet,
  withMiningPaused,
  wrapErc6492,
} from "../../support/on-chain.ts";
import { CONTENT } from "../scene.ts";

const stranger = newAccount().address;

function expectReceipts({ headers, body }: Reply, payer: string) {
  const receipt = { success: true, transaction: body.receipt.tx, payer: payer.toLowerCase() };
  for (const name of ["payment-response", "x-payment-response"])
    expect(decodePaymentResponseHeader(headers.get(name))).toMatchObject(receipt);
  expect(body.fulfillment.content).toBe(CONTENT);
}

export function paying({ awning, scene }) {
  test("the official client buys in v2, and the money reaches the owner", async () => {
    const { url, buyer, expectSoldOnce, orders } = await scene();
    const body = JSON.stringify({ buyerNote: "No seeds" });
    const reply = await toReply(await buyer.fetch(url, { method: "POST", body }));
    await expectSoldOnce(reply);
    expectReceipts(reply, buyer.address);
    expect(await orders()).toMatchObject([
      { id: reply.body.order.id, status: "paid", buyerNote: "No seeds" },
    ]);
  });

  test("the official client buys in v1, from the quote's body alone", async () => {
    const { url, buyer, expectSoldOnce } = await scene();
    const schemes = [{ network: "base", x402Version: 1, client: new ExactEvmSchemeV1(buyer.account) }];
    const client = new x402HTTPClient(x402Client.fromConfig({ schemes, spendControls: false }));
    const quote = client.getPaymentRequiredResponse(() => null, (await call("GET", url)).body);
    const headers = client.encodePaymentSignatureHeader(await client.createPaymentPayload(quote));
    expect(Object.keys(headers)).toEqual(["X-PAYMENT"]);

    const reply = await call("GET", url, { headers });
    await expectSoldOnce(reply);
    expectReceipts(reply, buyer.address);
  });

  test.each([
    ["unsupported_scheme", "another scheme", { accepted: { scheme: "upto" } }],
    ["wrong_network", "another network", { accepted: { network: "eip155:84532" } }],
    ["wrong_asset", "another token", { accepted: { asset: stranger } }],
    ["payto_mismatch", "another payee", { accepted: { payTo: stranger } }],
    ["payto_mismatch", "another payee in the signature only", { authorization: { to: stranger } }],
    ["amount_mismatch", "too little", { accepted: { amount: "4999999" } }],
    ["amount_mismatch", "too little in v1", { version: 1, authorization: { value: "1" } }],
    ["amount_mismatch", "too much in the signature only", { authorization: { value: "5000001" } }],
    ["authorization_not_yet_valid", "a later start", { authorization: { validAfter: "9999999999" } }],
    ["authorization_expires_too_soon", "five seconds left", { validForSeconds: 5 }],
    ["authorization_lasts_too_long", "an hour left", { validForSeconds: 3600 }],
    ["authorization_lasts_too_long", "no end", { authorization: { validBefore: `${2n ** 256n - 1n}` } }],
    ["invalid_exact_evm_signature", "a high-s twin", { changeSignature: highSTwin }],
    ["invalid_exact_evm_signature", "another's wallet", { authorization: { from: stranger } }],
    ["invalid_payload", "no signature", { changeSignature: () => "" }],
  ])("a fresh 402 says %s for %s", async (reason, _, options) => {
    const { url, buyer, expectUncharged, orders } = await scene();
    const reply = await send(await sign(buyer, url, options));
    await expectUncharged(reply, 402, reason);
    expect(decodeHeader(reply.headers.get("payment-required"))).toMatchObject({
      error: reason,
      accepts: [{ amount: "5000000" }],
    });
    expect(await orders()).toEqual([]);
  });

  test("a header that is no payment gets a fresh 402", async () => {
    const { url, expectUncharged } = await scene();
    for (const header of ["%%%", btoa("null"), btoa("[]"), btoa('{"x402Version":3}')]) {
      const reply = await call("POST", url, { headers: { "payment-signature": header } });
      await expectUncharged(reply, 402, "invalid_payload");
    }
  });

  test("addresses are compared without regard to case, and an empty v2 header hides no v1 payment", async () => {
    const { url, buyer, shop, expectSoldOnce } = await scene();
    const authorization = { to: shop.owner.address.toLowerCase(), from: buyer.address.toLowerCase() };
    const payment = await sign(buyer, url, { version: 1, authorization });
    await expectSoldOnce(await send(payment, { headers: { "payment-signature": "" } }));
  });

  test("a wallet that is one unit short is refused before any claim", async () => {
    const { url, buyer, expectUncharged, standing } = await scene({ dollars: 4.999999 });
    const payment = await sign(buyer, url);
    await expectUncharged(await send(payment), 402, "invalid_exact_evm_insufficient_balance");
    expect(await standing(payment)).toMatchObject({ error: "payment_not_found" });
  });

  test("a signature that ends in recovery byte 0 or 1 settles", async () => {
    const { url, buyer, paidToOwner } = await scene();
    const changeSignature = (signature: Hex) =>
      concat([slice(signature, 0, 64), toHex(parseSignature(signature).yParity, { size: 1 })]);
    for (const ending of ["00", "01"]) {
      let payment = await sign(buyer, url, { changeSignature });
      while (!payment.signature.endsWith(ending)) payment = await sign(buyer, url, { changeSignature });
      expect((await send(payment)).status).toBe(200);
    }
    expect(await paidToOwner()).toHaveLength(2);
  });

  test("validAfter ahead of the chain's clock is refused for its timing, and settles later", async () => {
    const { url, buyer, expectSoldOnce, expectUncharged } = await scene();
    let payment: Payment;
    await withMiningPaused(awning.stack, async () => {
      const { timestamp } = await awning.chain.getBlock();
      await eventually(() => expect(nowInSeconds()).toBeGreaterThanOrEqual(Number(timestamp) + 3));
      payment = await sign(buyer, url, { authorization: { validAfter: `${nowInSeconds()}` } });
      await expectUncharged(await send(payment), 402, "invalid_exact_evm_payload_authorization_valid_after");
      expect((await awning.chain.getTxpoolStatus()).pending).toBe(0);
    });
    await eventually(async () => expectSoldOnce(await send(payment)));
  });

  test.each([
    ["65 bytes", (signature) => signature],
    ["its own length", (signature) => concat([signature, "0xbeef"])],
    ["an ERC-6492 wrapper", wrapErc6492],
  ])("a deployed ERC-1271 wallet pays and retries with a signature of %s", async (_, changeSignature) => {
    const [{ url }, wallet] = await Promise.all([scene(), smartWallet(awning.stack)]);
    const buy = async () =>
      send(await sign(wallet, url, { changeSignature, identifier: "one-and-the-same" }));
    const first = await buy();
    expect(first.status).toBe(200);
    expect((await buy()).body).toEqual(first.body);
    expect(await awning.transfers({ from: wallet.address })).toMatchObject([
      { value: usd(5), tx: first.body.receipt.tx },
    ]);
  });

  test("an undeployed ERC-6492 wallet, and a wrapper around junk, are refused at verify", async () => {
    const { url, orders } = await scene();
    const [undeployed, deployed] = await Promise.all([
      undeployedWallet(awning.stack),
      smartWallet(awning.stack),
    ]);
    const cases = [
      [undeployed, wrapErc6492, "invalid_exact_evm_payload_undeployed_smart_wallet"],
      [deployed, () => wrapErc6492("0xdeadbeef"), "invalid_exact_evm_signature"],
      [deployed, () => `0xdead${"6492".repeat(16)}`, "invalid_exact_evm_signature"],
    ];
    for (const [wallet, changeSignature, error] of cases) {
      const reply = await send(await sign(wallet, url, { changeSignature }));
      expect(reply).toMatchObject({ status: 402, body: { error, charged: false } });
      expect(await awning.balanceOf(wallet.address)).toBe(usd(100));
    }
    expect(await orders()).toEqual([]);
  });
}
