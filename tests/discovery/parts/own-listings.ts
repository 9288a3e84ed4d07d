import { expect, test } from "@jest/globals";
import { validateDiscoveryExtension, validateDiscoveryExtensionSpec } from "@x402/extensions/bazaar";
import { call, eventually, send, sign } from "../../support/index.ts";
import { newAccount } from "../../support/on-chain.ts";
import type { World } from "./world.ts";

export function ownListings(world: World) {
  const { awning, shown } = world;
  const soon = (url: string, terms: object | undefined) =>
    eventually(async () =>
      expect((await shown(url))?.accepts[0]).toEqual(terms && expect.objectContaining(terms)),
    );
  const asOwner = ({ slug, token }, method: string, path: string, body?: object) =>
    awning.api(method, `/v1/businesses/${slug}${path}`, body, { token });

  test("an indexer gets terms with {} and with the listing's example, and bad input on a paid call is refused uncharged", async () => {
    const { offer } = await awning.shop({ shippingUsd: 2 });
    await soon(offer.buyUrl, { amount: "7000000" });
    const { bazaar } = (await shown(offer.buyUrl)).extensions;
    expect([validateDiscoveryExtensionSpec(bazaar), validateDiscoveryExtension(bazaar)]).toEqual([
      { valid: true },
      { valid: true },
    ]);
    for (const body of [{}, bazaar.info.input.body])
      expect((await call("POST", offer.buyUrl, { body })).status).toBe(402);
    expect(await send(await sign(world.buyer, offer.buyUrl), { body: {} })).toMatchObject({
      status: 400,
      body: { field: "shipTo", charged: false },
    });
  });

  test("a new price shows, and a removed offer goes", async () => {
    const shop = await awning.shop();
    const [first] = shop.offers;
    await soon(first.buyUrl, {});
    await asOwner(shop, "PATCH", `/offers/${shop.offer.sku}`, { priceUsd: 6.5 });
    await asOwner(shop, "DELETE", `/offers/${first.sku}`);
    await soon(shop.offer.buyUrl, { amount: "6500000" });
    await soon(first.buyUrl, undefined);
  });

  test("only the sale of the last unit touches the index, and new stock brings the offer back", async () => {
    const shop = await awning.shop({ stock: 2 });
    const { buyUrl, sku } = shop.offer;
    await soon(buyUrl, {});
    const queued = () => awning.sql("SELECT last_value FROM shop_changes_id_seq");
    await eventually(async () => expect(await awning.sql("SELECT FROM shop_changes")).toEqual([]));
    const before = await queued();
    expect((await send(await sign(world.buyer, buyUrl))).status).toBe(200);
    expect(await queued()).toEqual(before);
    await send(await sign(world.buyer, buyUrl));
    await soon(buyUrl, undefined);
    await asOwner(shop, "PATCH", `/offers/${sku}`, { stock: 5 });
    await soon(buyUrl, {});
  });

  test("listings follow a change of payout, a suspension, a restoring and a closing", async () => {
    const shop = await awning.shop();
    const { buyUrl } = shop.offer;
    const payTo = newAccount().address;
    await asOwner(shop, "PUT", "/payout-address", { payTo });
    await soon(buyUrl, { payTo });
    await awning.admin("POST", `/v1/admin/businesses/${shop.slug}/status`, {
      action: "suspend",
      reason: "A test of the index",
    });
    await soon(buyUrl, undefined);
    await awning.admin("POST", `/v1/admin/businesses/${shop.slug}/status`, {
      action: "restore",
      reason: "A test of the index",
    });
    await soon(buyUrl, { payTo });
    await asOwner(shop, "POST", "/closing", { confirm: shop.slug });
    await soon(buyUrl, undefined);
  });

  test("an edit and a new seller are listed while no worker runs, and a worker's first start lists the shops from before", async () => {
    const [edited, old] = await Promise.all([awning.shop(), awning.shop()]);
    await soon(old.offer.buyUrl, {});
    await awning.stack.hold("worker");
    await asOwner(edited, "PATCH", `/offers/${edited.offer.sku}`, { priceUsd: 8 });
    await soon(edited.offer.buyUrl, { amount: "8000000" });

    const outside = `${world.seller({ "GET /reefs": {} }).origin}/reefs`;
    await world.pay(outside);
    await soon(outside, { amount: "2000" });

    // As in a database from before the index, nothing is listed at the offer's identity.
    await awning.sql("UPDATE listings SET identity = 'gone', url = 'http://gone.example/' WHERE url = $1", [
      old.offer.buyUrl,
    ]);
    await awning.sql("DELETE FROM listing_editions");
    expect(await shown(old.offer.buyUrl)).toBeUndefined();
    await awning.stack.release("worker");
    await soon(old.offer.buyUrl, {});
  });

  test("the tools that are for sale are listed", async () => {
    const { endpoints } = (await awning.api("GET", "/api/pricing")).body;
    await eventually(async () => {
      const rows = await awning.sql(
        "SELECT group_key FROM listings WHERE source = 'tool' AND status = 'active'",
      );
      expect(rows.map(({ group_key }) => group_key).sort()).toEqual(endpoints.map(({ slug }) => slug).sort());
    });
  });
}
