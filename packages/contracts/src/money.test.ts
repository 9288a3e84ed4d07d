import { expect, test } from "@jest/globals";
import * as fc from "fast-check";
import { centsToAtomic, decimalUsd, formatUsd, numberUsd, parseUsd, usdAmount } from "./money.ts";

const SEEDED = { seed: 402, numRuns: 500 };
const amounts = fc.bigInt({ min: 0n, max: 10n ** 18n - 1n });
const cents = fc.integer({ min: 1, max: 1_000_000 });
const Price = usdAmount({ min: centsToAtomic(1), max: centsToAtomic(1_000_000) });

test("an amount that is printed, for a program or a person, reads back exactly", async () => {
  await fc.assert(
    fc.asyncProperty(amounts, async (atomic) => {
      expect(decimalUsd(atomic)).toMatch(/^\d+\.\d{2}(\d{0,3}[1-9])?$/);
      expect([parseUsd(decimalUsd(atomic)), parseUsd(formatUsd(atomic))]).toEqual([atomic, atomic]);
    }),
    SEEDED,
  );
});

test("an amount under a billion dollars survives as a JSON number", async () => {
  await fc.assert(
    fc.asyncProperty(fc.bigInt({ min: 0n, max: 10n ** 15n - 1n }), async (atomic) => {
      expect(parseUsd(JSON.parse(JSON.stringify(numberUsd(atomic))))).toBe(atomic);
    }),
    SEEDED,
  );
});

test("a price is the same in each way of writing it", async () => {
  await fc.assert(
    fc.asyncProperty(cents, async (count) => {
      const fixed = (count / 100).toFixed(2);
      for (const written of [
        count / 100,
        fixed,
        ` $${fixed} `,
        `$ ${fixed}`,
        (count / 100).toLocaleString("en-US"),
      ])
        expect(Price.parse(written)).toBe(BigInt(count) * 10_000n);
    }),
    SEEDED,
  );
});

test("a fraction of a cent is refused, never rounded", async () => {
  await fc.assert(
    fc.asyncProperty(cents, fc.bigInt({ min: 1n, max: 9_999n }), async (count, extra) => {
      expect(Price.safeParse(decimalUsd(centsToAtomic(count) + extra)).success).toBe(false);
    }),
    SEEDED,
  );
});

test("a stray character anywhere in an amount leaves it unread", async () => {
  await fc.assert(
    fc.asyncProperty(amounts, fc.nat(), fc.constantFrom(..."e-+x€_.٣\0"), async (atomic, place, stray) => {
      const clean = decimalUsd(atomic);
      const at = place % (clean.length + 1);
      expect(parseUsd(clean.slice(0, at) + stray + clean.slice(at))).toBeUndefined();
    }),
    SEEDED,
  );
});

test.each(["", "$", ".", "4,50", "1,00,000", "0,500", "1.200", "$10.000", "0", "10000.01", 0.1 + 0.2])(
  "%j is no price",
  (written) => expect(Price.safeParse(written).success).toBe(false),
);
