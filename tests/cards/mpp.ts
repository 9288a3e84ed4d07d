import { expect, test } from "@jest/globals";
import { type Awning, eventually } from "../support/index.ts";
import { holdLock } from "../support/lock.ts";
import { orderOf, TOOLS } from "../ways/goods.ts";
import { buy, demandFor, newKey, place } from "../ways/payer.ts";
import { mppCredentialOf, mppHeadersOf } from "../ways/payers.ts";
import { REPORT_GOODS } from "./goods.ts";
import { cardHolder } from "./payer.ts";
import { stripeOf } from "./stripe.ts";

export function stripeMethodCases(awning: Awning): void {
  const stripe = stripeOf(awning);
  const order = () => orderOf(awning, REPORT_GOODS.good);
  const countClaims = async () =>
    (await awning.sql("SELECT id FROM payments WHERE scheme = 'stripe'")).length;

  test("it is offered from $0.50, and not below", async () => {
    const offered = async (wanted) =>
      (await demandFor(orderOf(awning, wanted))).headers.get("www-authenticate");
    expect(await offered(REPORT_GOODS.good)).toContain('method="stripe"');
    expect(await offered(TOOLS.good)).not.toContain('method="stripe"');
  });

  test("a token that is unknown, revoked, too small or too brief causes no work", async () => {
    const before = await countClaims();
    const revoked = await cardHolder(awning).authorize(order());
    const { challenge, payload } = mppCredentialOf(revoked);
    await stripe.api("POST", `/test_helpers/shared_payment/granted_tokens/${payload.spt}/revoke`);
    const limits = [
      { max_amount: 1 },
      { currency: "eur" },
      { expires_at: Math.floor(Date.now() / 1000) + 20 },
    ];
    const payments = [
      revoked,
      ...["spt_unknown", "spt_../../balance"].map((spt) => mppHeadersOf({ challenge, payload: { spt } })),
      ...(await Promise.all(limits.map((limit) => cardHolder(awning, undefined, limit).authorize(order())))),
    ];
    for (const payment of payments)
      expect(await place(order(), payment)).toMatchObject({ status: 402, body: { charged: false } });
    expect(await countClaims()).toBe(before);
  });

  test("with Stripe away nothing is claimed, and a new token with a used key is not told that it is unpaid", async () => {
    const holder = cardHolder(awning);
    const keyed = { ...order(), idempotencyKey: newKey() };
    const first = await buy(holder, keyed);
    const [again, before] = [await holder.authorize(keyed), await countClaims()];
    await awning.fault("stripe.read", "error");
    expect(await place(keyed, again)).toMatchObject({ status: 503, body: { charged: null } });
    await awning.clearFaults();
    expect(await place(keyed, again)).toMatchObject({ status: 200, body: { url: first.body.url } });
    expect(await countClaims()).toBe(before);
  });

  test("a retry that loses its database connection is told to try again, and then gets its answer", async () => {
    const holder = cardHolder(awning);
    const payment = await holder.authorize(order());
    const first = await place(order(), payment);

    const unlock = await holdLock(awning, "TABLE payments");
    const retry = place(order(), payment);
    await eventually(async () => {
      const ended = await awning.sql(`
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%SELECT payer FROM%'`);
      expect(ended).toHaveLength(1);
    }).finally(unlock);

    expect(await retry).toMatchObject({ status: 503, body: { charged: null } });
    expect(await place(order(), payment)).toMatchObject({ status: 200, body: { url: first.body.url } });
    expect(await holder.intents()).toHaveLength(1);
  });

  test("a retry gets its answer while the report is off sale, and a new payment is not taken", async () => {
    const holder = cardHolder(awning);
    const [payment, unused] = [await holder.authorize(order()), await holder.authorize(order())];
    const first = await place(order(), payment);
    const modelLacks = (missing: string[]) =>
      awning.sql("UPDATE adapters SET missing = $1 WHERE name = 'languageModel'", [missing]);

    await modelLacks(["AWNING_MODEL_PROVIDER"]);
    try {
      await eventually(async () => expect((await place(order())).status).toBe(503));
      expect(await place(order(), payment)).toMatchObject({ status: 200, body: { url: first.body.url } });
      expect((await place(order(), unused)).body).toMatchObject({ code: "tool_unavailable", charged: false });
    } finally {
      await modelLacks([]);
      await eventually(() => demandFor(order()));
    }
    expect(await holder.intents()).toHaveLength(1);
  });

  test("past the limit on new tokens, Stripe is not asked", async () => {
    const payment = await cardHolder(awning).authorize(order());
    await awning.sql(
      "INSERT INTO quota_uses (bucket, cost, expires_at) VALUES ('card-tokens', 100, now() + interval '1 hour')",
    );
    const reply = await place(order(), payment);
    await awning.sql("DELETE FROM quota_uses WHERE bucket = 'card-tokens'");
    expect(reply).toMatchObject({ status: 429, body: { charged: null } });
  });

  test("the mppx client pays once, though Stripe's replies are lost", async () => {
    // With room for two charges, so that only Awning keeps a second from being made.
    const holder = cardHolder(awning, undefined, { max_amount: 10_000 });
    await awning.fault("stripe.charge", "lost_reply");
    const { url, body } = order();
    const headers = { "content-type": "application/json" };
    const response = await holder.client.fetch(url, { method: "POST", headers, body: JSON.stringify(body) });

    expect(response.status).toBe(200);
    const [intent, ...others] = await holder.intents();
    const receipt = JSON.parse(Buffer.from(response.headers.get("payment-receipt"), "base64url").toString());
    expect(receipt).toMatchObject({ method: "stripe", status: "success", reference: intent.id });
    expect(others).toEqual([]);
  });

  test("a card that wants its holder's approval is not charged, now or later", async () => {
    const holder = cardHolder(awning, "pm_card_authenticationRequired");
    const reply = await buy(holder, order());
    expect(reply).toMatchObject({ status: 402, body: { charged: false } });
    expect(REPORT_GOODS.contentOf(reply.body)).toBeUndefined();
    expect(await holder.intents()).toMatchObject([{ status: "canceled" }]);
  });

  test("the audit finds the ledger and Stripe agreed", async () => {
    await awning.reconcile();
    expect((await awning.admin("GET", "/v1/admin/audit")).body.problems).toEqual([]);
  });
}
