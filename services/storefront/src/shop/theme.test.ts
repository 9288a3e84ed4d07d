import { expect, test } from "@jest/globals";
import { colord } from "colord";
import * as fc from "fast-check";
import { themeFor } from "./theme.ts";

const colour = fc.integer({ min: 0, max: 0xffffff }).map((rgb) => `#${rgb.toString(16).padStart(6, "0")}`);
const palette = fc
  .record({ primary: colour, accent: colour, ink: colour, paper: colour })
  .filter(
    ({ primary, ink, paper }) => colord(ink).contrast(paper) >= 7 && colord(paper).contrast(primary) >= 3,
  );

test("every colour of text reads on every surface, for any palette that a shop may have", async () => {
  await fc.assert(
    fc.property(palette, (given) => {
      const { ink, muted, strong, paper, card, tint } = themeFor(given);
      for (const text of [ink, muted, strong])
        for (const surface of [paper, card, tint])
          expect(colord(text).contrast(surface)).toBeGreaterThanOrEqual(4.5);
    }),
    { seed: 402, numRuns: 300 },
  );
});

test("a primary colour that already reads is kept", () => {
  const { strong } = themeFor({ primary: "#1d4e89", accent: "#f4a261", ink: "#14202e", paper: "#ffffff" });
  expect(strong).toBe("#1d4e89");
});
