import { expect } from "@jest/globals";
import { type Awning, type Payment, type Reply, usd } from "../support/index.ts";

export const CONTENT = "The secret is a longer proof.";

export type Scenes = Awaited<ReturnType<typeof openScenes>>;

/** Opens a shop. Each call of the result gives a new offer in it, $5 and digital unless told, and a new buyer. */
export async function openScenes(awning: Awning) {
  const shop = await awning.shop();
  const offersPath = `/v1/businesses/${shop.slug}/offers`;
  const asOwner = (method: string, path: string, body?: object) =>
    awning.api(method, path, body, { token: shop.token });
  let count = 0;

  return async function scene({ dollars = 100, ...fields } = {}) {
    const usual = { title: `Recipe ${++count}`, priceUsd: 5, kind: "digital", content: CONTENT };
    const [added, buyer] = await Promise.all([
      asOwner("POST", offersPath, { ...usual, ...fields }),
      awning.wallet(dollars),
    ]);
    expect(added).toMatchObject({ status: 201 });
    const { sku, buyUrl: url } = added.body.offer;
    const paidToOwner = () => awning.transfers({ from: buyer.address, to: shop.owner.address });

    return {
      shop,
      sku,
      url,
      buyer,
      paidToOwner,
      changeOffer: (changes: object) => asOwner("PATCH", `${offersPath}/${sku}`, changes),
      removeOffer: () => asOwner("DELETE", `${offersPath}/${sku}`),
      stock: async () => (await asOwner("GET", offersPath)).body.offers.find((o) => o.sku === sku).stock,
      orders: async () =>
        (await asOwner("GET", `/v1/orders?slug=${shop.slug}&limit=200`)).body.orders.filter(
          (order) => order.sku === sku,
        ),
      standing: async (payment: Payment) => (await awning.api("GET", payment.statusPath)).body,

      /** The reply holds the goods, and names the one transfer that the chain shows. */
      async expectSoldOnce(reply: Reply, price = 5) {
        expect(reply).toMatchObject({ status: 200, body: { charged: true, order: { status: "paid" } } });
        expect(await paidToOwner()).toMatchObject([{ value: usd(price), tx: reply.body.receipt.tx }]);
      },

      /** The reply holds no goods, and the chain shows no transfer. */
      async expectUncharged(reply: Reply, status: number, error: string) {
        expect(reply).toMatchObject({ status, body: { error, charged: false } });
        expectNothingDelivered(reply);
        expect(await paidToOwner()).toEqual([]);
      },
    };
  };
}

export function expectNothingDelivered({ body, headers }: Reply): void {
  expect(JSON.stringify(body)).not.toContain(CONTENT);
  expect(body).not.toHaveProperty("order");
  expect(headers.get("payment-response")).toBeNull();
}

export const distinct = <Value>(values: Value[]) => [...new Set(values)];
