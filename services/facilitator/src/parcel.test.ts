import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { BASE } from "@awning/chain";
import { evmRailOf } from "@awning/rails/chosen";
import { RAIL_TABLE } from "@awning/rails/table";
import { expect, test } from "@jest/globals";
import { concat, createPublicClient, http, parseGwei, size, toHex, zeroAddress } from "viem";
import { gasFor, packAlone, packTogether } from "./parcel.ts";
import { createFeeReader, leastBalance } from "./relayer/fees.ts";

const [BASE_FEE, L1_BASE_FEE] = [parseGwei("0.02"), parseGwei("1")];
const transfer = { to: zeroAddress, data: `0x${"ab".repeat(289)}`, shares: true };

/** The fees that are read from a node with Nitro's answers, and the addresses that were called for them. */
async function feesOn(rail) {
  const called: string[] = [];
  const results = {
    eth_getBlockByNumber: { baseFeePerGas: toHex(BASE_FEE) },
    eth_maxPriorityFeePerGas: "0x0",
    eth_call: concat([112_000n, BASE_FEE, L1_BASE_FEE].map((word) => toHex(word, { size: 32 }))),
  };
  const node = createServer(async (request, response) => {
    const { id, method, params } = await json(request);
    if (method === "eth_call") called.push(params[0].to.toLowerCase());
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
  });
  await once(node.listen(0, "127.0.0.1"), "listening");
  const client = createPublicClient({ transport: http(`http://127.0.0.1:${node.address().port}`) });
  const fees = await createFeeReader({ client, rail }, parseGwei("20"))().finally(() => node.close());
  return { fees, called };
}

test("on Base, the gas limit is the formula's and costs no call", async () => {
  const { fees, called } = await feesOn(BASE);
  expect([called, packTogether([transfer, transfer], fees).call.gas]).toEqual([[], 280_000n]);
});

test.each(["arbitrum", "robinhood"])(
  "on %s, limits, budgets and balances cover the L1 data",
  async (name) => {
    const { fees, called } = await feesOn(evmRailOf(RAIL_TABLE[name]));
    expect(called).toEqual([toHex(0xc8, { size: 20 })]);
    // The most that Nitro takes: for data that does not compress.
    const l1Gas = ({ data }) => (BigInt(size(data) + 140) * 16n * L1_BASE_FEE) / BASE_FEE;

    const [one, full] = [1, 128].map((count) => packTogether(Array(count).fill(transfer), fees).call);
    expect(one.gas - l1Gas(one)).toBeGreaterThan(170_000n);
    expect(full.gas - l1Gas(full)).toBeGreaterThan(128n * 110_000n);
    const named = { ...transfer, shares: false, sender: zeroAddress };
    const alone = packAlone(named, fees).call;
    expect(alone.gas - l1Gas(alone)).toBeGreaterThan(1_000_000n);

    expect(gasFor(transfer, fees)).toBeGreaterThanOrEqual(one.gas);
    expect(gasFor(named, fees)).toBeGreaterThanOrEqual(alone.gas);
    expect(leastBalance(fees)).toBeGreaterThan(full.gas * fees.maxFeePerGas);
  },
);
