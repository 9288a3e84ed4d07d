import type { Activities } from "@awning/activities";
import { CancellationScope, proxyActivities } from "@temporalio/workflow";
import { HEARTBEAT } from "../activities.ts";
import { alertIfSlow } from "../operations/alert-if-slow.ts";
import { labelPayment } from "./label-payment.ts";

const { sendRefund } = proxyActivities<Activities>({
  ...HEARTBEAT,
  startToCloseTimeout: "40s",
  retry: { initialInterval: "500ms", backoffCoefficient: 1.3, maximumInterval: "30s" },
});

/** Gives a payment back from the treasury, once, and returns the transaction. It is tried until it is mined. */
export function refund({ paymentId }: { paymentId: string }): Promise<string> {
  return CancellationScope.nonCancellable(async () => {
    const { alertAfterMs } = await labelPayment(paymentId, "refund");
    const message = "A refund keeps failing. Check the treasury's balance and the facilitator.";
    return alertIfSlow(sendRefund(paymentId), {
      kind: "refund_failing",
      paymentId,
      message,
      afterMs: alertAfterMs,
    });
  });
}
