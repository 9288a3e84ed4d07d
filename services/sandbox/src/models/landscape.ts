import { createHash } from "node:crypto";

const WIDTH = 1200;
const HEIGHT = 800;
const RIDGES = 5;

type Rgb = number[];
const WHITE: Rgb = [255, 253, 248];
const DUSK: Rgb = [24, 22, 34];
/** A land and a sun, for a prompt that names no colours. */
const PAIRS = ["#2f6f62 #f2b457", "#a8482f #f4c27a", "#35558f #f3a683", "#6b4a7d #f5c06f"];

const mix = (from: Rgb, to: Rgb, share: number) =>
  from.map((value, i) => value + ((to[i] ?? 0) - value) * share);
const css = (colour: Rgb) => `rgb(${colour.map(Math.round).join(",")})`;
const lightness = (colour: Rgb) => colour.reduce((sum, value) => sum + value, 0);
const isVivid = (colour: Rgb) => Math.max(...colour) - Math.min(...colour) > 40;
const coloursIn = (text: string): Rgb[] =>
  (text.match(/#[0-9a-f]{6}\b/gi) ?? []).map((hex) => [...Buffer.from(hex.slice(1), "hex")]);

/** Numbers from 0 to 1 that depend on the prompt alone. */
function seededBy(prompt: string): () => number {
  const bytes = createHash("shake256", { outputLength: 128 }).update(prompt).digest();
  let used = 0;
  return () => bytes.readUInt8(used++) / 256;
}

/** A rolling line across the picture, filled down to its foot. */
function ridgePath(level: number, swell: number, random: () => number): string {
  const [phase, ripplePhase, waves] = [random() * 6.28, random() * 6.28, 3.5 + random() * 3.5];
  const points = Array.from({ length: 121 }, (_, step) => {
    const across = step / 120;
    const rise = Math.sin(across * waves + phase) + 0.35 * Math.sin(across * waves * 2.3 + ripplePhase);
    return `${(across * WIDTH).toFixed(1)},${(level + rise * swell).toFixed(1)}`;
  });
  return `M0,${HEIGHT} L${points.join(" ")} L${WIDTH},${HEIGHT} Z`;
}

function landscapeSvg(prompt: string): string {
  const random = seededBy(prompt);
  const spare = coloursIn(PAIRS[Math.floor(random() * PAIRS.length)] ?? "");
  const named = coloursIn(prompt);
  const ranked = [...named.filter(isVivid), ...named.filter((colour) => !isVivid(colour)), ...spare];
  const [land = DUSK, sun = WHITE] = ranked.slice(0, 2).sort((a, b) => lightness(a) - lightness(b));
  const haze = mix(sun, WHITE, 0.62);

  const ridges = Array.from({ length: RIDGES }, (_, index) => {
    const nearness = index / (RIDGES - 1);
    const crest = mix(mix(haze, land, Math.min(1, 0.28 + nearness * 0.9)), DUSK, nearness ** 3 * 0.25);
    return `<linearGradient id="ridge${index}" x2="0" y2="1">
        <stop stop-color="${css(crest)}"/><stop offset="0.6" stop-color="${css(mix(crest, haze, 0.3 - nearness * 0.3))}"/>
      </linearGradient>
      <path fill="url(#ridge${index})" d="${ridgePath(HEIGHT * (0.52 + nearness * 0.36), 30 + random() * 22, random)}"/>`;
  });
  const centre = `cx="${WIDTH * (0.25 + random() * 0.5)}" cy="${HEIGHT * (0.27 + random() * 0.12)}"`;
  const radius = 70 + random() * 40;

  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">
    <linearGradient id="sky" x2="0" y2="1">
      <stop stop-color="${css(mix(land, WHITE, 0.8))}"/><stop offset="0.55" stop-color="${css(haze)}"/>
    </linearGradient>
    <radialGradient id="glow">
      <stop stop-color="${css(WHITE)}" stop-opacity="0.9"/><stop offset="1" stop-color="${css(WHITE)}" stop-opacity="0"/>
    </radialGradient>
    <rect width="100%" height="100%" fill="url(#sky)"/>
    <circle ${centre} r="${radius * 3.6}" fill="url(#glow)"/>
    <circle ${centre} r="${radius}" fill="${css(mix(sun, WHITE, 0.15))}"/>
    ${ridges.join("")}
  </svg>`;
}

/** Hills under a low sun, as a JPEG, in the prompt's hex colours. The same prompt gives the same picture. */
export async function paintLandscape(prompt: string): Promise<Buffer> {
  // Loaded on first use, to keep starts quick.
  const { default: sharp } = await import("sharp");
  return sharp(Buffer.from(landscapeSvg(prompt)))
    .jpeg({ quality: 90 })
    .toBuffer();
}
