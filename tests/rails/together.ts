// What needs all the rails at once.
import { RAIL_TABLE } from "@awning/rails/chosen";
import { expect, test } from "@jest/globals";
import { type Awning, call, decodeHeader, eventually, quoteOf, usd } from "../support/index.ts";
import { crashRules } from "../ways/crashes.ts";
import { orderOf, TOOLS } from "../ways/goods.ts";
import { type Payer, place } from "../ways/payer.ts";
import { x402 } from "../ways/payers.ts";
import { onAlgorandPayer, patientOnAlgorand } from "./algorand.ts";
import { onPolygonPayer, POLYGON } from "./polygon.ts";
import { onSolanaPayer } from "./solana-payer.ts";
import { stellarPayer } from "./stellar-payer.ts";
import { onTempoPayer, patientOnTempo } from "./tempo.ts";

const NOT_LOCAL = Object.values(RAIL_TABLE).filter((row) => row.kind === "evm" && row !== RAIL_TABLE.polygon);

/** The bytes of a 402's headers if the EVM rails that have no local node were on too. They differ from Polygon in data alone. */
async function sizeWithEveryRail(method: string, url: string): Promise<number> {
  const { status, headers } = await call(method, url);
  expect({ url, status }).toEqual({ url, status: 402 });
  const { accepts } = decodeHeader(headers.get("payment-required"));
  const polygon = accepts.find(({ network }) => network === POLYGON.network);
  const others = NOT_LOCAL.map(({ network, domain }) => ({
    ...polygon,
    network,
    extra: { ...polygon.extra, ...domain },
  }));
  return [...headers].reduce(
    (size, field) => size + `${field.join(": ")}\r\n`.length,
    btoa(JSON.stringify(others)).length + 4 * others.length,
  );
}

export function togetherTests(awning: Awning) {
  const tool = () => orderOf(awning, TOOLS.good);

  test("every tool's 402 has headers under 12 KB with all rails on", async () => {
    const { endpoints } = (await awning.api("GET", "/api/pricing")).body;
    const sizes = [];
    for (const { path } of endpoints)
      sizes.push(await sizeWithEveryRail("POST", awning.stack.gateway + path));
    expect(sizes.length).toBeGreaterThan(50);
    expect(Math.max(...sizes)).toBeLessThan(12_000);
  });

  test("so has the largest api offer, in any script", async () => {
    const apiWith = (description: string) => ({
      url: "https://owner.example/api",
      headerValue: "a-long-secret",
      inputSchema: { type: "object", description },
    });
    const offer = { title: "麺".repeat(60), kind: "api", priceUsd: 100 };
    const shop = await awning.shop({ ...offer, api: apiWith("麺".repeat(650)) });
    const { accepts } = await quoteOf(tool().url);
    const payees = Object.fromEntries(accepts.map(({ network, payTo }) => [network, payTo]));
    await awning.sql("UPDATE businesses SET name = $2, payees = $3 WHERE slug = $1", [
      shop.slug,
      "麺".repeat(60),
      { ...payees, [RAIL_TABLE.tempo.network]: shop.payTo },
    ]);
    await eventually(async () =>
      expect((await quoteOf(shop.offer.buyUrl)).accepts).toHaveLength(accepts.length),
    );
    expect(await sizeWithEveryRail("POST", shop.offer.buyUrl)).toBeLessThan(12_000);

    const larger = { ...offer, api: apiWith("麺".repeat(1_900)) };
    const refused = await awning.api("POST", `/v1/businesses/${shop.slug}/offers`, larger, {
      token: shop.token,
    });
    expect(refused.body.message).toContain("2000 bytes");
  });

  test("while their nodes are away, payments replay, and Base is paid and audited", async () => {
    const payers = [onSolanaPayer, stellarPayer, onAlgorandPayer, onTempoPayer];
    const paid = await Promise.all(
      payers.map(async (payer: Payer) => {
        const buyer = await payer.open(awning, usd(1));
        const payment = await buyer.authorize(tool());
        expect((await place(tool(), payment)).status).toBe(200);
        return { buyer, payment };
      }),
    );
    const onBase = await x402.open(awning, usd(1));

    const diagnosed = async (status: string) =>
      (await awning.admin("GET", "/v1/admin/doctor")).body.findings
        .filter((finding) => finding.name in RAIL_TABLE && finding.status === status)
        .map(({ name }) => name);
    await eventually(async () =>
      expect(await diagnosed("ok")).toEqual(Object.keys(awning.stack.railRpcUrls)),
    );

    // A quote made during the outage might lack Algorand, and would be kept for the next test.
    const basePayment = await onBase.authorize(tool());
    await awning.stack.hold("sandbox");
    try {
      expect(await diagnosed("fail")).toEqual(["solana", "stellar", "algorand", "tempo"]);
      for (const { payment } of paid) expect((await place(tool(), payment)).status).toBe(200);
      expect((await place(tool(), basePayment)).status).toBe(200);
      const misstate = (by: number) =>
        awning.sql("UPDATE payments SET amount = amount + $2 WHERE payer = lower($1)", [onBase.address, by]);
      await misstate(1);
      const { problems } = (await awning.admin("GET", "/v1/admin/audit")).body;
      await misstate(-1);
      expect(problems.filter(({ kind }) => kind !== "not_checked")).toMatchObject([{ kind: "not_on_chain" }]);
      expect(problems.map(({ message }) => message).join()).toContain(RAIL_TABLE.stellar.network);
    } finally {
      await awning.stack.release("sandbox");
    }
    // The local chains outlive their process.
    for (const { buyer } of paid) expect(await buyer.charges()).toEqual({ count: 1, total: TOOLS.price });
  });

  crashRules(awning, [
    { ...onPolygonPayer, premium: usd("0.002") },
    onSolanaPayer,
    stellarPayer,
    patientOnAlgorand,
    patientOnTempo,
  ]);
}
