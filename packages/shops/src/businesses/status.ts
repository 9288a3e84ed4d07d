import { Refusal } from "@awning/contracts";
import type { BusinessStatus, Transaction } from "@awning/db";

export function businessNotFound(): Refusal {
  return new Refusal(
    "business_not_found",
    "No business has this slug. GET /v1/businesses lists the open ones.",
  );
}

export function isBarred(status: BusinessStatus): boolean {
  return status === "suspended" || status === "closed";
}

export function businessUnavailable(status: BusinessStatus): Refusal {
  return new Refusal(
    "business_unavailable",
    `This business is ${status}, so it cannot be opened or bought from.`,
  );
}

/** Why a business cannot sell now, if it cannot. */
export function refusalToSell(status: BusinessStatus): Refusal | undefined {
  if (isBarred(status)) return businessUnavailable(status);
  if (status === "draft")
    return new Refusal("business_not_open", "This shop is a preview. Its owner has yet to open it.");
  return undefined;
}

/** Makes edits and openings of the same businesses take turns. It does not hold up new orders. */
export async function lockBusinesses(tx: Transaction, ids: string[]): Promise<void> {
  await tx.$executeRaw`SELECT FROM businesses WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE`;
}
