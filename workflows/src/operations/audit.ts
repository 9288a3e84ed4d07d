import type { Activities, ResourceKind } from "@awning/activities";
import type { Audit, AuditProblem } from "@awning/contracts";
import { rootCause } from "@temporalio/common";
import { ActivityFailure, proxyActivities } from "@temporalio/workflow";
import { HEARTBEAT } from "../activities.ts";

const MAX_PROBLEMS = 200;
/** Keeps the history within Temporal's limits. */
const MAX_PAYMENTS = 1_000_000;
const RESOURCES: ResourceKind[] = ["phone line", "voice agent", "hosted domain", "registered domain"];

const { auditOpenItems, auditPayments, auditResources } = proxyActivities<Activities>({
  ...HEARTBEAT,
  startToCloseTimeout: "30s",
  retry: { initialInterval: "200ms", maximumAttempts: 2 },
});

/** What could not be checked is a problem too: an audit never passes by default. */
async function orNotChecked(what: string, check: Promise<AuditProblem[]>): Promise<AuditProblem[]> {
  try {
    return await check;
  } catch (error) {
    if (!(error instanceof ActivityFailure)) throw error;
    return [{ kind: "not_checked", message: `Could not check ${what}: ${rootCause(error)}` }];
  }
}

/** Compares the ledger with the chain and with the providers. It changes nothing. */
export async function audit({ days }: { days: number }): Promise<Audit> {
  let checked = 0;

  async function auditChain(): Promise<AuditProblem[]> {
    const since = Date.now() - days * 86_400_000;
    const found: AuditProblem[] = [];
    let before: string | undefined;
    do {
      const page = await auditPayments({ since, before });
      checked += page.checked;
      found.push(...page.problems);
      before = page.next;
    } while (before && found.length < MAX_PROBLEMS && checked < MAX_PAYMENTS);
    return before
      ? [{ kind: "not_checked", message: `Payments before ${before} were not reached.` }, ...found]
      : found;
  }

  const [openItems, ...findings] = await Promise.all([
    auditOpenItems(),
    orNotChecked("the chain", auditChain()),
    ...RESOURCES.map((kind) => orNotChecked(`each ${kind}`, auditResources(kind))),
  ]);
  const problems = [...openItems.problems, ...findings.flat()].slice(0, MAX_PROBLEMS);
  return { ok: problems.length === 0, checked, ...openItems, problems };
}
