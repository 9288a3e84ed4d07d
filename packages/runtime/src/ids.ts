import { customAlphabet } from "nanoid";

const randomDigits = customAlphabet("0123456789abcdefghijklmnopqrstuvwxyz", 22);

/** An unguessable id (113 random bits) that starts with the time, so that new rows sit together in an index. */
export function newId(prefix: string): string {
  const seconds = Math.floor(Date.now() / 1000);
  return `${prefix}_${seconds.toString(36)}${randomDigits()}`;
}
