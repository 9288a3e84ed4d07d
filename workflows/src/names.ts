// What those who start workflows must agree on with the workflows themselves.
import { defineSearchAttributeKey } from "@temporalio/common";

/** Payments have their own queue, so that slow providers cannot hold up settlement. */
export const QUEUES = { payments: "payments", shops: "shops" } as const;

export const SEARCH = {
  business: defineSearchAttributeKey("Business", "KEYWORD"),
  plan: defineSearchAttributeKey("Plan", "KEYWORD"),
  payer: defineSearchAttributeKey("Payer", "KEYWORD"),
  step: defineSearchAttributeKey("Step", "KEYWORD"),
};

/**
 * Another worker takes over this soon after one dies. A task that is still at work renews itself in the last fifth of
 * this time, so with less a busy worker misses that moment, and does the same work over and over.
 */
export const QUICK_TAKEOVER = { workflowTaskTimeout: "4s" } as const;

/** An outage leaves hundreds of payments undecided. New ones that queued behind them would be late, and join them. */
const AFTER_NEW_PAYMENTS = { priority: { priorityKey: 5 } } as const;
/** Temporal's default, stated because a child would otherwise take its parent's. */
const LIKE_NEW_PAYMENTS = { priority: { priorityKey: 3 } } as const;

const FOR_ONE_PAYMENT = {
  open: { taskQueue: QUEUES.shops, staticSummary: "Open a business on Pro" },
  report: { taskQueue: QUEUES.shops, staticSummary: "Write a report" },
  decide: {
    taskQueue: QUEUES.payments,
    staticSummary: "Wait for the chain to decide a payment",
    ...AFTER_NEW_PAYMENTS,
  },
  refund: {
    taskQueue: QUEUES.payments,
    staticSummary: "Refund a payment from the treasury",
    ...LIKE_NEW_PAYMENTS,
  },
};

export type PaymentWorkflow = keyof typeof FOR_ONE_PAYMENT;

/** The products whose work is a workflow, which then collects the payment too. */
export const OWN_WORKFLOWS: Record<string, PaymentWorkflow | undefined> = {
  opening: "open",
  report: "report",
};

/** How to start a workflow that looks after one payment. Its id makes a second start harmless. */
export function startOptionsFor(type: PaymentWorkflow, paymentId: string) {
  return {
    ...FOR_ONE_PAYMENT[type],
    ...QUICK_TAKEOVER,
    workflowId: `${type}-${paymentId}`,
    // A card's refund can fall due again after it was sent.
    workflowIdReusePolicy: type === "refund" ? "ALLOW_DUPLICATE" : "ALLOW_DUPLICATE_FAILED_ONLY",
    args: [{ paymentId }] as [{ paymentId: string }],
  } as const;
}

/** How to start the workflow that settles a group. */
export function startOptionsForGroup(workflowId: string, paymentIds: string[]) {
  return {
    ...QUICK_TAKEOVER,
    taskQueue: QUEUES.payments,
    workflowId,
    workflowIdReusePolicy: "REJECT_DUPLICATE",
    staticSummary: `Settle ${paymentIds.length} payment${paymentIds.length === 1 ? "" : "s"}`,
    args: [{ paymentIds }] as [{ paymentIds: string[] }],
  } as const;
}

/** The signal that has a renew workflow read its shop again. */
export const WAKE = "wake";

/** How to start a shop's renew workflow. One runs at a time, and a shop that upgrades again gets another. */
export function startOptionsForRenew(businessId: string) {
  return {
    ...QUICK_TAKEOVER,
    taskQueue: QUEUES.shops,
    workflowId: `renew-${businessId}`,
    staticSummary: "Keep a shop on Pro for as long as it is paid for",
    args: [{ businessId }] as [{ businessId: string }],
  } as const;
}
export * from "./cards/names.ts";
export * from "./crawling/names.ts";
export * from "./monitors/names.ts";
export * from "./reports/names.ts";
export * from "./schedules.ts";
export * from "./search/names.ts";
export * from "./tools/names.ts";
