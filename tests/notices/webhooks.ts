import { expect, test } from "@jest/globals";
import { Webhook } from "standardwebhooks";
import { expectError } from "../shops/support.ts";
import { eventually } from "../support/index.ts";
import { startReceiver } from "./receiver.ts";
import { confirmedOwner, messageTo, outboxDrained } from "./support.ts";

const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

export function webhooks(world) {
  const { awning, open } = world;

  async function openWithWebhook() {
    const [shop, hook] = [await open(), world.receiver.endpoint()];
    const { contact, secret } = await shop.add(hook.url);
    await outboxDrained(awning, shop);
    return {
      shop,
      hook,
      secret,
      contactId: contact.id,
      act: (action) => shop.owner("POST", `/contacts/${contact.id}/${action}`),
    };
  }

  test("a sale is signed with a secret that is shown once, not stored, and can be rotated", async () => {
    const { shop, hook, secret, contactId, act } = await openWithWebhook();
    const { order } = await shop.buy();
    const [sale] = await hook.received("order.paid");
    expect(verify(secret, sale).data).toMatchObject({
      slug: shop.slug,
      orderId: order.id,
      totalAtomic: "5000000",
      tx: order.tx,
    });
    expect(() => verify(secret, { ...sale, body: sale.body.replace("5000000", "5000001") })).toThrow();

    const stored = await awning.sql("SELECT * FROM contacts JOIN notices ON contact_id = contacts.id");
    const later = [await shop.add(hook.url), await shop.overview(), await shop.notices(), stored];
    expect(JSON.stringify(later)).not.toContain(secret.slice("whsec_".length));

    const next = (await act("secret")).body.secret;
    await act("test");
    const [during] = await hook.received("contact.test");
    for (const either of [secret, next]) expect(verify(either, during).type).toBe("contact.test");
    await awning.sql("UPDATE contacts SET rotated_at = now() - interval '25 hours' WHERE id = $1", [
      contactId,
    ]);
    await act("test");
    const [, after] = await hook.received("contact.test", 2);
    expect(verify(next, after).type).toBe("contact.test");
    expect(() => verify(secret, after)).toThrow("No matching signature");
  });

  test("a retry has the same id and body; after three days it fails, and the owner can try again", async () => {
    const { shop, hook, secret } = await openWithWebhook();
    hook.status = 503;
    await shop.buy();
    await hook.received("order.paid", 2);
    const { id } = await shop.newest({ status: "retrying", problem: "The webhook answered 503." });
    await awning.sql("UPDATE notices SET queued_at = now() - interval '73 hours' WHERE id = $1", [id]);
    await shop.newest({ status: "failed" });
    expect((await shop.overview()).failedNotices).toBe(1);
    expect((await shop.notices("?only=failed")).map((notice) => notice.id)).toEqual([id]);

    hook.status = 200;
    await shop.owner("POST", `/notices/${id}/retry`);
    await shop.newest({ status: "sent", problem: null });
    expect((await shop.owner("POST", `/notices/${id}/retry`)).body.notice.status).toBe("sent");
    const tries = await hook.received("order.paid", 3);
    for (const request of tries) {
      expect(request.headers["webhook-id"]).toBe(id);
      expect(verify(secret, request)).toEqual(JSON.parse(tries[0].body));
    }
  });

  test("a 410 ends it at once, until it accepts a new confirmation", async () => {
    const { shop, hook, act } = await openWithWebhook();
    hook.status = 410;
    await act("test");
    await shop.newest({ status: "failed", attempts: 1 });
    expect((await shop.overview()).contacts[0].status).toBe("stopped");
    hook.status = 200;
    await act("resend");
    await outboxDrained(awning, shop);
    expect((await shop.overview()).reachable).toBe(true);
  });

  test("one that never answers delays neither a sale nor another notice", async () => {
    const { shop, hook } = await openWithWebhook();
    const email = await confirmedOwner(awning, shop);
    await outboxDrained(awning, shop);
    hook.status = "hang";
    await shop.buy({ buyerNote: "first" });
    const [held] = await hook.received("order.paid");
    await messageTo(awning, email, "first");
    await shop.buy({ buyerNote: "second" });
    await messageTo(awning, email, "second");
    // A message arrives before it is recorded as sent.
    await eventually(async () => {
      const unsent = (await shop.notices()).filter(({ status }) => status !== "sent");
      expect(unsent.map(({ channel }) => channel)).toEqual(["webhook", "webhook"]);
    });

    hook.status = 200;
    held.response.end();
    for (const { response } of hook.requests) response.end();
    await outboxDrained(awning, shop);
  });

  test("a private address is refused when it is added, when it is sent to, and behind a redirect", async () => {
    const unlisted = await startReceiver();
    try {
      const { shop, hook, contactId, act } = await openWithWebhook();
      const target = unlisted.endpoint();
      for (const address of [target.url, target.url.replace("127.0.0.1", "localhost")])
        expectError(await shop.owner("POST", "/contacts", { address }), 400, "invalid_request");

      Object.assign(hook, { status: 307, location: target.url });
      await act("test");
      await shop.newest({ problem: "The webhook answered 307. Redirects are not followed." });
      // As a name would do whose address has changed since it was added.
      await awning.sql("UPDATE contacts SET address = $2 WHERE id = $1", [contactId, target.url]);
      await shop.newest({ status: "failed", problem: "The URL leads to a private network." });
      expect(target.requests).toEqual([]);
    } finally {
      unlisted.close();
    }
  });
}
