import { setTimeout as sleep } from "node:timers/promises";
import { type AlreadyOpenPro, type OpenedFree, type OpenedPro, Plan, type Step } from "@awning/contracts";
import { callApi } from "./api.ts";
import { dollars } from "./format.ts";
import { columns, type Output, type Report } from "./output.ts";
import { ownerTokens } from "./owner-tokens.ts";
import { type Target, workflowUrl } from "./target.ts";

const POLL_MS = 250;

const STATUS_WORDS: Record<Step["status"], string> = {
  ok: "done",
  failed: "failed",
  skipped: "skipped",
  compensating: "being undone",
  compensated: "undone",
};

/** Prints an opening's steps as they end, until the function that it returns is called with the last of them. */
export function followSteps(out: Output, target: Target, planId: string): (last?: Step[]) => void {
  const shown = new Map<string, Step["status"]>();
  function show(steps: Step[] = []) {
    for (const { name, status, ms } of steps) {
      if (shown.get(name) === status) continue;
      shown.set(name, status);
      out.progress(`   ${name.padEnd(17)}${STATUS_WORDS[status]}${status === "ok" ? ` in ${ms} ms` : ""}`);
    }
  }

  const stopped = new AbortController();
  const { signal } = stopped;
  async function poll() {
    while (!signal.aborted) {
      const path = `/v1/plans/${encodeURIComponent(planId)}`;
      // Progress is only a courtesy: the payment's own answer says how it ended.
      const plan = await callApi(target, path, { key: "pluginKey", answer: Plan, signal }).catch(() => {});
      if (plan && !signal.aborted) show(plan.steps);
      await sleep(POLL_MS, undefined, { ref: false });
    }
  }
  void poll();

  return (last) => {
    stopped.abort();
    show(last);
  };
}

/** Keeps the owner token, and tells of the shop. */
export function reportOpening(target: Target, opened: OpenedFree | OpenedPro | AlreadyOpenPro): Report {
  const { business, ownerToken } = opened;
  const tokens = ownerTokens(target);
  if (ownerToken) tokens.keep(business.slug, ownerToken);
  const paid = "receipts" in opened ? opened : undefined;
  const workflow = paid && workflowUrl(target, paid.workflowId);
  return {
    json: opened,
    lines: [
      "",
      `${business.name} is open.`,
      ...columns([
        ["Shop", business.url],
        business.domain && ["Domain", business.domain],
        business.phone && ["Phone", business.phone],
        paid && ["Paid", `${dollars(paid.receipts.paidUsd)} in ${paid.receipts.tx}`],
        workflow && ["The opening", workflow],
        target.stack && ["Owner's desk", `${target.stack.site}/desk/${business.slug}`],
        ownerToken && ["Owner token", ownerToken],
        ownerToken && ["", `Keep it secret. A copy is in ${tokens.fileOf(business.slug)}`],
        ownerToken && ["Its orders", `awning orders ${business.slug}`],
      ]),
    ],
  };
}
