// Work that the gateway does itself, between verifying a payment and collecting it.

import { Refusal } from "@awning/contracts";
import type { Database } from "@awning/db";
import { atMost, type Deadline, deadlineAt, type Log, newId } from "@awning/runtime";
import { advance } from "../ledger/advance.ts";
import { LEASE_MS } from "../ledger/claim.ts";
import type { Work, WorkCall, Worked } from "../product.ts";
import type { Settlement } from "../settlement/settlement.ts";
import type { Pledge, Way } from "../way.ts";
import { withinValidity } from "./match-terms.ts";
import { countAsUnpaid, type UnpaidWorkSettings, WASTED } from "./unpaid-work.ts";

/** Lets work that heeds its deadline say what was late, before it is cut off. */
const GRACE_MS = 1_000;

/** A signal costs more than most light work does, so it is made only for work that asks. */
function lazyDeadline(ms: number): Deadline {
  const at = Date.now() + ms;
  let made: Deadline | undefined;
  return {
    at,
    get signal() {
      made ??= deadlineAt(at);
      return made.signal;
    },
  };
}

const tooSlow = (ms: number) => new Refusal("work_timed_out", `The work took more than ${ms / 1000} s.`);

/** It fails only with a Refusal, and never outlasts its time by much. */
export async function runWork(work: Work, call: Omit<WorkCall, "deadline">, log: Log): Promise<Worked> {
  const cutOff = () => {
    throw tooSlow(work.ms);
  };
  try {
    return await atMost(work.ms + GRACE_MS, work.run({ ...call, deadline: lazyDeadline(work.ms) }), cutOff);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const logId = newId("err");
    log.error({ err: error, logId }, "paid work failed");
    throw new Refusal("internal_error", `Something went wrong (${logId}). Nothing was charged.`, { logId });
  }
}

interface ClaimedWork {
  id: string;
  work: Work;
  way: Way;
  pledge: Pledge;
  /** Resolves if its money is collected. */
  collected: Promise<unknown>;
}

type Parts = {
  db: Database;
  settlement: Pick<Settlement, "abandon">;
  log: Log;
  settings: UnpaidWorkSettings;
};

/** Runs the work in the time that its authorization leaves, and within the cap on what may go unpaid. */
async function runWithinLimits(parts: Parts, claim: ClaimedWork): Promise<Worked> {
  const { id, work, way, pledge, collected } = claim;
  const ms = withinValidity(work.ms, pledge);
  async function run(call: WorkCall) {
    const uncount = await countAsUnpaid(parts, claim);
    const noLoss = () => uncount?.().catch((error) => parts.log.warn({ err: error }, "work stays counted"));
    const worked = await work.run(call).catch(async (thrown) => {
      const error = call.deadline.signal.aborted ? tooSlow(ms) : thrown;
      if (!WASTED.includes(error?.code)) await noLoss();
      throw error;
    });
    void collected.then(noLoss);
    return worked;
  }
  const limited = { ms, run: work.isCostly ? run : work.run };
  return runWork(limited, { paymentId: id, payer: pledge.payer, way }, parts.log);
}

/** Does a claim's work, and makes the payment ready or ends it uncharged. True when there is money to collect. */
export async function workOnClaim(parts: Parts, claim: ClaimedWork): Promise<boolean> {
  const { db, settlement } = parts;
  const { id, way } = claim;
  const worked = await runWithinLimits(parts, claim).catch(({ code, message, details }: Refusal) =>
    settlement.abandon(id, { ...details, error: code, reason: code, message }),
  );
  if (!worked) return false;

  const used = way.isMetered ? worked.used : undefined;
  return db.$transaction(async (tx) => {
    // The reconciler may have given it up meanwhile.
    if ((await advance(tx, { to: "ready", changes: [{ id }] })).length === 0) return false;
    await tx.$executeRaw`
      UPDATE payments SET result = ${JSON.stringify(worked.result)}::jsonb,
        ceiling = CASE WHEN ${used ?? null}::bigint IS NOT NULL THEN amount END,
        amount = least(amount, ${used ?? null}::bigint),
        review_at = now() + ${LEASE_MS} * interval '1 millisecond'
      WHERE id = ${id}`;
    await worked.store?.(tx);
    return true;
  });
}
