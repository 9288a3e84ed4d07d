import type { Database, Prisma, Transaction } from "@awning/db";
import { countSetting } from "@awning/runtime";
import type { z } from "zod";

/** A registration cannot be undone, so each one that is never paid for is Awning's loss. These cap it. */
export const domainCapSettings = {
  AWNING_UNPAID_DOMAINS_PER_PAYER_DAY: countSetting(3),
  AWNING_UNPAID_DOMAINS_PER_DAY: countSetting(20),
};
export type DomainCapSettings = z.output<z.ZodObject<typeof domainCapSettings>>;

const DAY_MS = 86_400_000;

/** The setting whose cap is reached by the last day's unsold domains that meet `where`, if one is. */
export async function reachedDomainCap(
  tx: Transaction,
  { payer, where, settings }: { payer: string; where: Prisma.DomainWhereInput; settings: DomainCapSettings },
): Promise<keyof DomainCapSettings | undefined> {
  const unsold = await tx.domain.findMany({
    where: { ...where, soldAt: null, orderedAt: { gt: new Date(Date.now() - DAY_MS) } },
    select: { payer: true },
  });
  if (unsold.length >= settings.AWNING_UNPAID_DOMAINS_PER_DAY) return "AWNING_UNPAID_DOMAINS_PER_DAY";
  const ofPayer = unsold.filter((domain) => domain.payer === payer);
  if (ofPayer.length >= settings.AWNING_UNPAID_DOMAINS_PER_PAYER_DAY)
    return "AWNING_UNPAID_DOMAINS_PER_PAYER_DAY";
  return undefined;
}

/**
 * Records that a domain is about to be registered for a business, so that a later try knows it as that
 * business's. False when a cap is reached. Orders still in flight count, or a burst could pass the cap.
 */
export function orderDomain(
  db: Database,
  {
    settings,
    ...order
  }: { name: string; businessId: string; cents: number; payer: string; settings: DomainCapSettings },
): Promise<boolean> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('domain orders', 0))`;
    const { name, payer } = order;
    if (await reachedDomainCap(tx, { payer, where: { name: { not: name } }, settings })) return false;
    const fresh = { ...order, orderedAt: new Date(), registeredAt: null, soldAt: null };
    await tx.domain.upsert({ where: { name }, create: fresh, update: fresh });
    return true;
  });
}
