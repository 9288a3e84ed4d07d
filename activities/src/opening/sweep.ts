import { Prisma } from "@awning/db";
import { tryDeadline } from "../deadline.ts";
import { type Parts, provider } from "../parts.ts";
import { keepDomain } from "./domain.ts";
import { hostingActivities } from "./hosting.ts";
import { type Attempt, loadAttempt } from "./load-attempt.ts";
import { releaseLines } from "./phone.ts";
import { deleteAgents } from "./receptionist.ts";

/**
 * A provider may act on a request after the try that sent it was given up, and after the undo has looked.
 * So each attempt is looked over once more, some time after it ends. Only what bears its name is touched.
 */
export function sweepActivities(parts: Parts) {
  const { db } = parts;

  /** False while a later attempt holds the domain. */
  async function holdDomainAgain(attempt: Attempt, domain: string): Promise<boolean> {
    try {
      await db.opening.update({ where: attempt, data: { holdsDomain: domain } });
      return true;
    } catch (error) {
      if (error instanceof Prisma.PrismaClientKnownRequestError && error.code === "P2002") return false;
      throw error;
    }
  }

  async function sweepDomain(
    attempt: Attempt,
    { domain, businessId }: { domain: string; businessId: string },
  ) {
    await hostingActivities(parts).detachHosting(attempt);
    const unsold = { name: domain, businessId, soldAt: null };
    if ((await db.domain.count({ where: unsold })) === 0) return;
    if (await provider(parts, "registrar").owns(domain, tryDeadline())) await keepDomain(parts, domain);
    else await db.domain.deleteMany({ where: unsold });
  }

  return {
    async sweepAttempt(attempt: Attempt): Promise<void> {
      const ended = await loadAttempt(db, attempt);
      const { business, domain } = ended;
      await releaseLines(parts, attempt, { except: business.phoneLineId });
      await deleteAgents(parts, attempt, { except: business.agentId });

      if (business.domain !== domain) {
        if (!(await holdDomainAgain(attempt, domain))) return;
        try {
          await sweepDomain(attempt, ended);
        } finally {
          await db.opening.update({ where: attempt, data: { holdsDomain: null } });
        }
      }
      await db.opening.update({ where: attempt, data: { sweepAt: null, holdsDomain: null } });
    },
  };
}
