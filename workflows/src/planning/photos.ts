import type { Activities } from "@awning/activities";
import { proxyActivities } from "@temporalio/workflow";
import { HEARTBEAT } from "../activities.ts";

const { drawPhoto } = proxyActivities<Activities>({
  ...HEARTBEAT,
  startToCloseTimeout: "90s",
  retry: { initialInterval: "2s", maximumAttempts: 3, nonRetryableErrorTypes: ["ProviderRefused"] },
});

/** Two photos, after the plan's answer. One that fails does not cost the other. */
export async function photos({ businessId }: { businessId: string }): Promise<string[]> {
  const results = await Promise.allSettled([0, 1].map((position) => drawPhoto({ businessId, position })));
  return results.map((result) => (result.status === "fulfilled" ? result.value : "failed"));
}
