import { hash, timingSafeEqual } from "node:crypto";

/** SHA-256 in base64url. */
export function digest(value: string): string {
  return hash("sha256", value, "base64url");
}

/** Compares in constant time, whatever the lengths. */
export function sameSecret(given: string | undefined, expected: string): boolean {
  return (
    given !== undefined &&
    timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"))
  );
}
