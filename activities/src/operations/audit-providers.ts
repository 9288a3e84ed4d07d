import type { AuditProblem } from "@awning/contracts";
import type { Business, Opening } from "@awning/db";
import { tryDeadline } from "../deadline.ts";
import { labelOf } from "../opening/load-attempt.ts";
import { type Parts, provider } from "../parts.ts";

export type ResourceKind = "phone line" | "voice agent" | "hosted domain" | "registered domain";

interface ResourceRule {
  /** What exists at the provider. `marks` tell which attempt made it. */
  list(): Promise<Array<{ id: string; marks: string[] }>>;
  /** The ids that a Pro business must have. */
  of(business: Business): Array<string | null>;
  /** The mark of an attempt that should have left none behind. */
  markOf?(attempt: Opening): string;
}

/** Compares Pro businesses with what exists at the providers. What this deployment did not make is never named. */
export function providerAuditActivities(parts: Parts) {
  const { db } = parts;
  const named = (names: string[]) => names.map((id) => ({ id, marks: [id.replace(/^www\./, "")] }));

  const rules: Record<ResourceKind, ResourceRule> = {
    "phone line": {
      list: async () =>
        (await provider(parts, "telephony").listLines({}, tryDeadline())).map(({ id, label }) => ({
          id,
          marks: [label],
        })),
      of: ({ phoneLineId }) => [phoneLineId],
      markOf: labelOf,
    },
    "voice agent": {
      list: async () =>
        (await provider(parts, "voiceAgents").listAgents({}, tryDeadline())).map(({ id, labels }) => ({
          id,
          marks: labels,
        })),
      of: ({ agentId }) => [agentId],
      markOf: labelOf,
    },
    "hosted domain": {
      list: async () => named(await provider(parts, "hosting").listAttached(tryDeadline())),
      of: ({ domain }) => [domain, `www.${domain}`],
      markOf: ({ domain }) => domain,
    },
    "registered domain": {
      list: async () => named(await provider(parts, "registrar").listDomains(tryDeadline())),
      of: ({ domain }) => [domain],
    },
  };

  return {
    async auditResources(kind: ResourceKind): Promise<AuditProblem[]> {
      const { list, of, markOf } = rules[kind];
      const listedAt = new Date();
      const ended = await db.opening.findMany({ where: { holdsBusiness: null } });
      const businesses = await db.business.findMany({ where: { package: "pro" } });
      if (ended.length === 0) return [];
      const existing = await list();

      // An attempt that ran while the provider was listing may rightly have the same domain.
      const endedIds = new Set(ended.map(({ paymentId }) => paymentId));
      const since = await db.opening.findMany({
        where: { OR: [{ holdsDomain: { not: null } }, { sweepAt: { gte: listedAt } }] },
      });
      const busy = new Set(
        since.filter(({ paymentId }) => !endedIds.has(paymentId)).map((attempt) => markOf?.(attempt)),
      );

      const wanted = new Set(businesses.flatMap(of));
      const makers = new Map(ended.map((attempt) => [markOf?.(attempt), attempt.paymentId]));
      const orphans = existing.flatMap(({ id, marks }): AuditProblem[] => {
        const mark = marks.find((candidate) => makers.has(candidate) && !busy.has(candidate));
        if (!mark || wanted.has(id)) return [];
        return [
          {
            kind: "orphan_resource",
            paymentId: makers.get(mark),
            message: `The ${kind} ${id} has no business.`,
          },
        ];
      });

      const ids = new Set(existing.map(({ id }) => id));
      const missing = businesses.flatMap((business) =>
        of(business)
          .filter((id) => !id || !ids.has(id))
          .map(
            (id): AuditProblem => ({
              kind: "missing_resource",
              message: `${business.slug} has lost its ${kind} ${id}.`,
            }),
          ),
      );
      return [...orphans, ...missing].slice(0, 200);
    },
  };
}
