import type { Category } from "@awning/contracts";

function circle(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** What stands in each trade's window: an SVG path to stroke, on a square of 48. */
export const EMBLEMS: Record<Category, string> = {
  food: "M8 20h26v9a11 11 0 0 1-11 11h-4A11 11 0 0 1 8 29zM34 23h3a5 5 0 0 1 0 10h-4M6 45h32M15 14c-3-4 3-5 0-9M22 14c-3-4 3-5 0-9M29 14c-3-4 3-5 0-9",
  beauty: `${circle(14, 38, 6)}${circle(34, 38, 6)}M17.5 33 35 4M30.5 33 13 4`,
  fitness: "M9 14h7v24H9zM32 14h7v24h-7zM16 26h16M9 19H4v14h5M39 19h5v14h-5",
  wellness:
    "M24 40c-9-7-9-21 0-31 9 10 9 24 0 31zM24 40C12 41 4 33 4 21c5 0 10 1 14 4M24 40c12 1 20-7 20-19-5 0-10 1-14 4M14 45h20",
  home: "M4 24 24 6l20 18M9 20v23h30V20M20 43V30h8v13M33 14V8h5v10",
  repair: "M41 12a11 11 0 0 1-14 14L13 42a4.5 4.5 0 0 1-7-7l16-14A11 11 0 0 1 36 7l-7 7 1 4 4 1z",
  auto: `M8 35H4v-8l5-3 5-10h20l5 10 5 3v8h-4M9 24h30M24 14v10M18 35h12${circle(13, 35, 5)}${circle(35, 35, 5)}`,
  pets: `M24 24c-6 0-7 6-11 10s1 10 6 8q5-2 10 0c5 2 10-4 6-8s-5-10-11-10z${circle(8, 23, 4)}${circle(18, 12, 4.5)}${circle(30, 12, 4.5)}${circle(40, 23, 4)}`,
  education:
    "M24 14C19 9 11 9 4 10v27c7-1 15-1 20 4 5-5 13-5 20-4V10c-7-1-15-1-20 4v27M10 18q4 0 8 2M10 26q4 0 8 2M38 18q-4 0-8 2M38 26q-4 0-8 2",
  creative: `M4 16h10l4-6h12l4 6h10v25H4zM37 22h1${circle(24, 27, 8)}`,
  events: `M18 38V11l23-6v28M18 19l23-6${circle(12, 38, 6)}${circle(35, 33, 6)}`,
  travel: `M3 41 18 15l15 26zM27 30l6-8 12 19H33M13 24l5 4 4-5${circle(36, 10, 4)}`,
  retail: "M10 16h28l3 28H7zM17 23V12a7 7 0 0 1 14 0v11",
  tech: "M8 10h32v24H8zM3 40h42M19 17l-5 5 5 5M29 17l5 5-5 5",
  professional: "M5 16h38v25H5zM17 16V9h14v7M5 27h15M28 27h15M20 24h8v7h-8z",
  community: "M24 42C10 33 5 25 5 18a10 10 0 0 1 19-4 10 10 0 0 1 19 4c0 7-5 15-19 24z",
  other: "m24 5 6 13 14 2-10 10 2 14-12-7-12 7 2-14L4 20l14-2z",
};
