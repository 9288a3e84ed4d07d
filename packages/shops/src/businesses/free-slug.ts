import type { Transaction } from "@awning/db";
import { type Draft, slugCandidates } from "@awning/drafting";
import { customAlphabet } from "nanoid";

/** No vowels, so that it spells no word. */
const randomSuffix = customAlphabet("23456789bcdfghjkmnpqrstvwxz", 5);

/** The best slug for a name that no other business has. It stays free until the transaction ends. */
export async function findFreeSlug(
  tx: Transaction,
  business: Pick<Draft, "name" | "city" | "category"> & { id: string },
): Promise<string> {
  const good = slugCandidates(business);
  const candidates = [...good, ...Array.from({ length: 5 }, () => `${good[0]}-${randomSuffix()}`)];
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('slugs', 0))`;
  const taken = await tx.business.findMany({
    where: { slug: { in: candidates }, id: { not: business.id } },
    select: { slug: true },
  });
  const slug = candidates.find((candidate) => !taken.some(({ slug }) => slug === candidate));
  if (!slug) throw new Error("Every slug for this name is taken.");
  return slug;
}
