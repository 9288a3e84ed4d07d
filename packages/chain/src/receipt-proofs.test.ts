import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { encodeEventTopics, parseAbi, toHex } from "viem";
import { BASE, MULTICALL3 } from "./rails.ts";
import { judgeLogs } from "./receipt-proofs.ts";

const RUNS = { seed: 3009, numRuns: 300 };

const abi = parseAbi([
  "event AuthorizationUsed(address indexed from, bytes32 indexed nonce)",
  "event AuthorizationCanceled(address indexed from, bytes32 indexed nonce)",
  "event Transfer(address indexed from, address indexed to, uint256 value)",
]);

function logOf(eventName, args, address = BASE.asset.toLowerCase()) {
  const data = eventName === "Transfer" ? toHex(args.value, { size: 32 }) : "0x";
  return { address, topics: encodeEventTopics({ abi, eventName, args }), data };
}

// Few values of each kind, so that near misses are common.
const someAddress = fc.constantFrom(toHex(0xa, { size: 20 }), toHex(0xb, { size: 20 }));
const authorization = fc.record({
  from: someAddress,
  to: someAddress,
  value: fc.constantFrom(1n, 2n),
  nonce: fc.constantFrom(toHex(0xc, { size: 32 }), toHex(0xd, { size: 32 })),
});

/** What can happen in a transaction, and the logs that each leaves. */
const LOGS = {
  pay: (a) => [logOf("AuthorizationUsed", a), logOf("Transfer", a)],
  cancel: (a) => [logOf("AuthorizationCanceled", a)],
  plainTransfer: (a) => [logOf("Transfer", a)],
  payInAnotherToken: (a) => [logOf("AuthorizationUsed", a, MULTICALL3), logOf("Transfer", a, MULTICALL3)],
};
const spendsNonce = ({ kind }) => kind === "pay" || kind === "cancel";
const nonceOf = ({ from, nonce }) => from + nonce;

/** The token lets each payer's nonce be spent once. */
const transaction = fc.uniqueArray(
  fc.record({ kind: fc.constantFrom(...Object.keys(LOGS)), authorization }),
  {
    comparator: (a, b) =>
      spendsNonce(a) && spendsNonce(b) && nonceOf(a.authorization) === nonceOf(b.authorization),
  },
);

test("an authorization is paid exactly when the token spent its nonce on its payee and amount", async () => {
  await fc.assert(
    fc.property(transaction, authorization, (events, asked) => {
      const logs = events.flatMap(({ kind, authorization }) => LOGS[kind](authorization));
      const spending = events.find(
        (event) => spendsNonce(event) && nonceOf(event.authorization) === nonceOf(asked),
      );
      const { to, value } = spending?.authorization ?? {};
      const paid = spending?.kind === "pay" && to === asked.to && value === asked.value;
      expect(judgeLogs(logs, BASE.asset)(asked)).toBe(spending && (paid ? "paid" : "spent_otherwise"));
    }),
    RUNS,
  );
});

test("only the token's own Transfer, directly after AuthorizationUsed, pays", async () => {
  await fc.assert(
    fc.property(authorization, (asked) => {
      const [used, transfer] = LOGS.pay(asked);
      const foreign = { ...transfer, address: MULTICALL3 };
      for (const logs of [[used], [transfer, used], [used, foreign], [used, foreign, transfer]])
        expect(judgeLogs(logs, BASE.asset)(asked)).toBe("spent_otherwise");
    }),
    { ...RUNS, numRuns: 30 },
  );
});
