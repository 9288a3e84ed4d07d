import { WorkflowExecutionAlreadyStartedError } from "@temporalio/common";
import { startChild } from "@temporalio/workflow";
import { type PaymentWorkflow, startOptionsFor } from "./names.ts";

/** Starts a workflow for each payment that has none of this type. They outlive the caller, and its cancellation. */
export async function startOnce(type: PaymentWorkflow, paymentIds: string[]): Promise<void> {
  const starts = paymentIds.map(async (paymentId) => {
    try {
      await startChild(type, { ...startOptionsFor(type, paymentId), ...DETACHED });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
  });
  await Promise.all(starts);
}

export const DETACHED = { parentClosePolicy: "ABANDON", cancellationType: "ABANDON" } as const;
