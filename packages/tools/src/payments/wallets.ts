import { sourcedTool } from "@awning/catalog";
import { TOKEN_ABI } from "@awning/chain";
import { DAY_MS, decimalUsd, invalidField, optional, parseUsd, text, wholeNumber } from "@awning/contracts";
import { z } from "zod";
import { Account, Amount, node } from "../chain/node.ts";
import { ledger } from "./ledger.ts";
import { EXAMPLE_PAYER } from "./x402-header.ts";

const Usage = z.object({ payments: z.number(), usd: z.string() });

export const walletTools = [
  sourcedTool({
    slug: "usdc-balance",
    name: "USDC balance",
    category: "payments",
    description:
      "Gives a wallet's balance of the USDC that this server is paid in. With a price, it also says how many such payments the balance covers.",
    tags: ["usdc", "wallet", "budget"],
    method: "GET",
    price: "0.001",
    input: z.strictObject({
      address: Account,
      price: optional(z.union([text(1, 30), z.number()])).describe("Dollars, such as 0.002"),
    }),
    output: z.object({ network: z.string(), asset: z.string(), usdc: Amount, covers: z.number().optional() }),
    example: {
      input: { address: EXAMPLE_PAYER, price: "0.002" },
      output: { usdc: { atomic: "0", decimal: "0.00" }, covers: 0 },
    },
    needs: { node },
    handler: ({ address, price }, { node }) =>
      node.read(async ({ client, rail: { network, asset } }) => {
        const each = price === undefined ? undefined : parseUsd(price);
        if (price !== undefined && !each)
          throw invalidField("price", "must be dollars above zero, such as 0.002");
        const balance = await client.readContract({
          address: asset,
          abi: TOKEN_ABI,
          functionName: "balanceOf",
          args: [address],
        });
        return {
          network,
          asset,
          usdc: { atomic: `${balance}`, decimal: decimalUsd(balance) },
          covers: each ? Number(balance / each) : undefined,
        };
      }),
  }),

  sourcedTool({
    slug: "my-usage",
    name: "My usage",
    category: "payments",
    description:
      "Sums up what the paying wallet has bought through this server, by product, on the network that it pays on. Failed and refunded payments do not count, nor does this call.",
    tags: ["spending", "history", "wallet"],
    method: "GET",
    price: "0.001",
    walletBound: true,
    input: z.strictObject({ days: wholeNumber(1, 366).default(30) }),
    output: Usage.extend({
      payer: z.string(),
      network: z.string(),
      days: z.number(),
      products: z.array(Usage.extend({ product: z.string() })),
    }),
    example: { input: { days: 7 }, output: { days: 7, network: "eip155:8453" } },
    needs: { ledger },
    async handler({ days }, { ledger, paymentId, payer }) {
      const { key, network, nonce } = await ledger.payment.findUniqueOrThrow({ where: { id: paymentId } });
      // A key begins with network, asset and payer, so its index finds a wallet's payments and sales need no second one.
      const start = key.slice(0, -nonce.length);
      const groups = await ledger.payment.groupBy({
        by: "product",
        where: {
          key: { gte: start, lt: `${start}zzzzzzzz` },
          payer,
          status: "committed",
          createdAt: { gte: new Date(Date.now() - days * DAY_MS) },
        },
        _count: true,
        _sum: { amount: true },
        orderBy: { product: "asc" },
      });
      return {
        payer,
        network,
        days,
        payments: groups.reduce((sum, { _count }) => sum + _count, 0),
        usd: decimalUsd(groups.reduce((sum, { _sum }) => sum + (_sum.amount ?? 0n), 0n)),
        products: groups.map(({ product, _count, _sum }) => ({
          product,
          payments: _count,
          usd: decimalUsd(_sum.amount ?? 0n),
        })),
      };
    },
  }),
];
