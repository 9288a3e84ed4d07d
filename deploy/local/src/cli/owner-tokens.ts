import { join } from "node:path";
import { keepPrivately, namesIn, readIfThere } from "./files.ts";
import type { Target } from "./target.ts";

/** The tokens of the shops that this command opened, one file for each. */
export function ownerTokens({ folder }: Target) {
  const shops = join(folder, "shops");
  const fileOf = (slug: string) => join(shops, `${encodeURIComponent(slug)}.token`);
  return {
    fileOf,
    slugs: () => namesIn(shops, ".token").map(decodeURIComponent),
    read: (slug: string) => readIfThere(fileOf(slug))?.trim(),
    keep: (slug: string, token: string) => keepPrivately(fileOf(slug), `${token}\n`),
  };
}
