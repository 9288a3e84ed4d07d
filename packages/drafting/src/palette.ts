import type { Palette } from "@awning/contracts";
import { colord, extend } from "colord";
import a11y from "colord/plugins/a11y";

extend([a11y]);

const CONTRASTS = [
  { text: "ink", ground: "paper", least: 7 },
  { text: "paper", ground: "primary", least: 3 },
] as const;

/** A sentence naming the contrast that falls short, if one does. */
export function paletteProblem(palette: Palette): string | undefined {
  for (const { text, ground, least } of CONTRASTS) {
    const ratio = colord(palette[text]).contrast(palette[ground]);
    if (ratio < least)
      return `The contrast of ${text} on ${ground} is ${ratio}:1, and must be at least ${least}:1 to be readable.`;
  }
  return undefined;
}

export const PALETTES = {
  crust: { primary: "#9a4a1c", accent: "#e9b44c", ink: "#2b1a10", paper: "#fff9f0" },
  espresso: { primary: "#5b3a29", accent: "#d9a066", ink: "#24160f", paper: "#fbf6ef" },
  tomato: { primary: "#b93020", accent: "#f2b134", ink: "#2a1512", paper: "#fffaf3" },
  berry: { primary: "#a62c5b", accent: "#f4a9b8", ink: "#2d1420", paper: "#fff7f8" },
  plum: { primary: "#6b2f6b", accent: "#e3b5a4", ink: "#251427", paper: "#fdf8fb" },
  violet: { primary: "#5335b0", accent: "#ffb547", ink: "#1c1633", paper: "#faf9ff" },
  navy: { primary: "#1d3a63", accent: "#d4a24c", ink: "#141d2b", paper: "#f9f9f6" },
  harbour: { primary: "#155e9c", accent: "#f59e42", ink: "#11212f", paper: "#f6fafd" },
  lagoon: { primary: "#0d6e75", accent: "#f2c14e", ink: "#0f2628", paper: "#f5fbfa" },
  forest: { primary: "#2c6139", accent: "#dba843", ink: "#16231a", paper: "#f8faf3" },
  sage: { primary: "#4d6b58", accent: "#dcae8a", ink: "#1f2922", paper: "#faf8f2" },
  clay: { primary: "#a4492f", accent: "#8fae9b", ink: "#2c1c17", paper: "#fcf7f2" },
  ember: { primary: "#b8400f", accent: "#ffc53d", ink: "#1c1917", paper: "#fafaf8" },
  charcoal: { primary: "#27292e", accent: "#d2603f", ink: "#17181b", paper: "#f9f7f3" },
} satisfies Record<string, Palette>;
