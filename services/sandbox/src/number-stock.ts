// The numbers that the simulated Twilio sells. All lie in ranges kept for fiction, so none rings anywhere.
import { randomInt } from "node:crypto";

const US_AREA_CODES =
  `202 205 206 208 212 213 214 215 216 303 305 312 313 314 317 402 404 405 406 408 410 412 414 415
  480 501 502 503 504 505 510 512 513 602 603 605 608 612 614 615 617 619 702 704 713 718 801 802 804 808 816 901 907
  916 919`.split(/\s+/);

/** For each country, numbers that lack their last two digits. */
const BLOCKS = new Map([
  ["US", US_AREA_CODES.map((area) => `+1${area}55501`)],
  ["CA", ["403", "416", "514", "604", "613"].map((area) => `+1${area}55501`)],
  ["GB", [..."0123456789"].map((digit) => `+442079460${digit}`)],
]);
const ALL_BLOCKS = new Set([...BLOCKS.values()].flat());

export const isStocked = (number: string) => /\d\d$/.test(number) && ALL_BLOCKS.has(number.slice(0, -2));

/** Picked at random, so that two searches seldom offer the same one. Undefined for a country with no stock. */
export function freeNumbers(country: string, count: number, sold: Set<string>): string[] | undefined {
  const blocks = BLOCKS.get(country);
  if (!blocks) return undefined;
  const size = blocks.length * 100;
  const first = randomInt(size);
  const free: string[] = [];
  for (let step = 0; step < size && free.length < count; step++) {
    const index = (first + step) % size;
    const number = blocks[Math.floor(index / 100)] + String(index % 100).padStart(2, "0");
    if (!sold.has(number)) free.push(number);
  }
  return free;
}
