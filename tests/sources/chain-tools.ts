// What the examples cannot show, since it takes a payment that really happened. It runs on the stack of tests/tools.
import { BASE } from "@awning/chain";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { type Awning, call, decodeHeader, sign } from "../support/index.ts";
import { buy } from "../tools/support.ts";

export function describeChainTools(awning: Awning) {
  describe("chain and payment tools", () => {
    let inspector: Awaited<ReturnType<Awning["wallet"]>>;
    beforeAll(async () => {
      inspector = await awning.wallet(1);
    });
    const use = async (slug: string, input: object, wallet = inspector) =>
      (await buy(awning, wallet, { slug }, input)).body;

    test("follow one payment from its signature to its logs", async () => {
      const payer = await awning.wallet(1);
      const url = `${awning.stack.gateway}/api/gas-price`;
      const quote = decodeHeader((await call("GET", url)).headers.get("payment-required"));
      const { headers } = await sign(payer, url, { quote });
      const [payment] = Object.values(headers);
      const [terms] = quote.accepts;

      expect(await use("x402-verify", { payment, terms })).toMatchObject({ valid: true });
      expect((await use("x402-verify", { payment, terms: { ...terms, amount: "2" } })).problems).toEqual([
        "wrong_amount",
      ]);
      expect((await use("x402-settlement", { payment })).state).toBe("unused");

      const hash = decodeHeader(
        (await call("GET", url, { headers })).headers.get("payment-response"),
      ).transaction;
      expect((await use("x402-verify", { payment, terms })).problems).toEqual(["nonce_spent"]);
      expect(await use("x402-settlement", { payment })).toMatchObject({ state: "paid", transaction: hash });
      expect((await use("tx-status", { hash })).transfers).toContainEqual(
        expect.objectContaining({ from: payer.address, usdc: { atomic: "1000", decimal: "0.001" } }),
      );
      const topics = [null, `0x${payer.address.slice(2).padStart(64, "0")}`];
      expect((await use("chain-logs", { address: BASE.asset, topics })).logs).toMatchObject([
        { transaction: hash },
        { transaction: hash },
      ]);
      expect(
        (await use("token-balance", { token: BASE.asset, address: payer.address })).balance.decimal,
      ).toBe("0.999");
      expect(await use("my-usage", {}, payer)).toMatchObject({ payments: 1, usd: "0.001" });
    });

    test("give a seller's record from the index", async () => {
      await awning.sql(`INSERT INTO sellers (origin, source, outcomes, due_at)
        VALUES ('https://tides.example', 'registered', '{t,t,f}', now() + interval '1 day')`);
      await awning.sql(`INSERT INTO listings
          (identity, source, origin, seller, type, url, status, version, content, content_digest, facets, terms, text_digest, updated_at)
        VALUES ('tides', 'crawled', 'https://tides.example', 'https://tides.example', 'http', 'https://tides.example/today',
          'quarantined', 1, '{}', '', '{}', '', '', now())`);
      expect(await use("seller-trust", { origin: " Tides.example/today " })).toMatchObject({
        listedSince: expect.any(String),
        listings: { active: 0, quarantined: 1 },
        crawls: { good: 2, failed: 1 },
        warnings: ["nothing_for_sale", "last_crawl_failed", "payee_changed"],
      });
    });

    test("give a revert as a result, and refuse what is not there", async () => {
      const transfer = {
        address: BASE.asset,
        function: "transfer(address,uint256) returns (bool)",
        args: [inspector.address, "5"],
      };
      expect(await use("contract-call", transfer)).toMatchObject({ reverted: true });
      expect((await use("token-metadata", { token: inspector.address })).code).toBe("invalid_request");
      expect((await use("chain-block", { number: 999_999_999 })).code).toBe("not_found");
      expect((await use("x402-quote", { url: "https://paid.example/v1/forecast" })).offers).toMatchObject([
        { usdc: "0.01" },
      ]);
    });
  });
}
