import type { Activities } from "@awning/activities";
import type { Finding } from "@awning/contracts";
import { proxyActivities } from "@temporalio/workflow";

// One try: a person is waiting, and can ask again.
const { checkWorker } = proxyActivities<Activities>({
  startToCloseTimeout: "12s",
  retry: { maximumAttempts: 1 },
});

/** Has a worker check its providers, its node and the treasury. */
export function doctor(request: { treasury: string }): Promise<Finding[]> {
  return checkWorker(request);
}
