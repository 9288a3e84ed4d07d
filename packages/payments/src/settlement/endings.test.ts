// The payment state machine on PostgreSQL, under any sequence of moves, also side by side.
import { connectDatabase, type Database } from "@awning/db";
import { startPostgres } from "@awning/local";
import { newId } from "@awning/runtime";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { advance } from "../ledger/advance.ts";
import { createWays } from "../way.ts";
import { createEndings } from "./endings.ts";
import { settlementFailure } from "./settlement.ts";
import { createSubmitter } from "./submit.ts";

const failure = settlementFailure("any");
const tx = `0x${"ab".repeat(32)}`;

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let db: Database;
let endings: ReturnType<typeof createEndings>;

/** Writes in the caller's transaction, as a product's books do, so an entry lasts only if the move does. */
const book = (entry: string) => (transaction, ids: string[]) =>
  transaction.$executeRaw`INSERT INTO books SELECT unnest(${ids}::text[]), ${entry}`;

beforeAll(async () => {
  postgres = await startPostgres();
  db = connectDatabase(postgres.databaseUrl);
  await db.$executeRaw`CREATE TABLE books (payment text, entry text)`;
  const books = { payee: "treasury", undoneByWorkflow: false, release: book("released") };
  endings = createEndings({
    db,
    ways: createWays([{ scheme: "exact", network: "", refund: () => tx }]),
    products: {
      deliverable: { ...books, commit: (...args) => book("delivered")(...args).then(() => []) },
      undeliverable: { ...books, commit: async (_, ids) => ids },
    },
  });
}, 120_000);
afterAll(async () => {
  await db?.$disconnect();
  await postgres?.stop();
});

const MOVES = {
  finishWork: (id) => advance(db, { to: "ready", changes: [{ id }] }),
  submit: (id) => advance(db, { to: "settling", changes: [{ id }] }),
  pay: (id) => advance(db, { from: "settling", to: "paid", changes: [{ id, tx }] }),
  commit: (id) => endings.commit([id]),
  abandon: (id) => endings.fail([{ id, failure: { ...failure, reason: "abandon" }, maxSettleAttempts: 0 }]),
  refuse: (id) => endings.fail([{ id, failure: { ...failure, reason: "refuse" }, maxSettleAttempts: 1 }]),
  expire: (id) => endings.fail([{ id, failure }]),
  paidLate: (id) => endings.paidLate([{ id, tx }]),
};

const weighted = Object.entries({
  submit: 5,
  pay: 4,
  commit: 4,
  finishWork: 2,
  refuse: 2,
  abandon: 1,
  expire: 1,
  paidLate: 1,
});
const move = fc.oneof(...weighted.map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) })));

const life = fc.record({
  product: fc.constantFrom("deliverable", "undeliverable"),
  status: fc.constantFrom("working", "ready", "ready"),
  /** The moves of each step run at once. */
  steps: fc.array(fc.array(move, { minLength: 1, maxLength: 4 }), { minLength: 3, maxLength: 7 }),
});

async function claim(product: string, status: string): Promise<string> {
  const id = newId("pay");
  const texts = { key: id, network: "", payer: "", payTo: "", nonce: "", signature: "", fingerprint: "" };
  await db.payment.create({
    data: { id, product, status, ...texts, amount: 1n, validAfter: 0n, validBefore: 1n },
  });
  return id;
}

async function read(id: string) {
  const payment = await db.payment.findUnique({ where: { id }, include: { refund: true } });
  const rows = await db.$queryRaw`SELECT entry FROM books WHERE payment = ${id}`;
  return { ...payment, entries: rows.map(({ entry }) => entry) };
}

const ENTRIES = { committed: ["delivered"], failed: ["released"], refunded: ["released"] };
const MAY_BECOME = {
  paid: ["paid", "committed", "refunded"],
  committed: ["committed"],
  failed: ["failed", "refunded"],
  refunded: ["refunded"],
};

test("a payment has one ending, its books are done once, and a refusal fails only a first try", async () => {
  const reached = new Set();
  await fc.assert(
    fc.asyncProperty(life, async ({ product, status, steps }) => {
      const id = await claim(product, status);
      let before = status;
      for (const moves of steps) {
        await Promise.all(moves.map((name) => MOVES[name](id)));
        const now = await read(id);
        expect(MAY_BECOME[before] ?? [now.status]).toContain(now.status);
        expect(now.entries).toEqual(ENTRIES[now.status] ?? []);
        expect(now.refund !== null).toBe(now.status === "refunded");
        expect(now.answerAt !== null).toBe(now.status in ENTRIES);
        if (now.status === "committed") expect(now).toMatchObject({ product: "deliverable", tx });
        if (now.failure?.reason === "refuse") expect(now.settleAttempts).toBeLessThanOrEqual(1);
        if (now.failure?.reason === "abandon") expect(now.settleAttempts).toBe(0);
        before = now.status;
        reached.add(before);
      }
    }),
    { seed: 8, numRuns: 200 },
  );
  expect([...reached]).toEqual(expect.arrayContaining(Object.keys(MAY_BECOME)));
}, 120_000);

test("a payment on a rail that has been switched off still ends, and so do those beside it", async () => {
  const ids = [await claim("deliverable", "working"), await claim("deliverable", "working")];
  await db.payment.update({ where: { id: ids[0] }, data: { network: "off" } });
  await endings.fail(ids.map((id) => ({ id, failure })));
  for (const id of ids) expect(await read(id)).toMatchObject({ status: "failed", entries: ["released"] });
});

test("a refusal that races a second try never fails a payment that went out twice", async () => {
  for (let round = 0; round < 20; round++) {
    const id = await claim("deliverable", "ready");
    await MOVES.submit(id);
    const [, sentAgain] = await Promise.all([MOVES.refuse(id), MOVES.submit(id)]);
    await MOVES.refuse(id);
    expect((await read(id)).status).toBe(sentAgain.length > 0 ? "settling" : "failed");
  }
});

test("rounds that start together on one worker are one try", async () => {
  const id = await claim("deliverable", "ready");
  const captured: string[] = [];
  const capture = async (payment) => {
    captured.push(payment.id);
    return { refusal: "insufficient_funds" };
  };
  const submit = createSubmitter({ db, ways: createWays([{ scheme: "exact", network: "", capture }]) });

  const [first] = await Promise.all([submit([id]), submit([id])]);

  expect(first).toEqual([{ id, refusal: "insufficient_funds" }]);
  expect(captured).toEqual([id]);
  expect(await read(id)).toMatchObject({ status: "settling", settleAttempts: 1 });
});
