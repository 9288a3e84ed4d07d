import type { Activities } from "@awning/activities";
import { ActivityFailure, proxyActivities } from "@temporalio/workflow";

/** Less than this is not worth a call. */
const MIN_CALL_MS = 300;

/** Asks a provider, and does without its answer if it fails or is not back by `until`. */
export async function askUntil<Answer>(
  until: number,
  ask: (activities: Activities) => Promise<Answer>,
): Promise<Answer | undefined> {
  const leftMs = until - Date.now();
  if (leftMs < MIN_CALL_MS) return undefined;
  const activities = proxyActivities<Activities>({
    scheduleToCloseTimeout: leftMs,
    // The server may take a second to start a retry, so only a long budget has room for one.
    retry: {
      initialInterval: "100ms",
      maximumAttempts: leftMs > 4_000 ? 2 : 1,
      nonRetryableErrorTypes: ["ProviderRefused"],
    },
  });
  try {
    return await ask(activities);
  } catch (error) {
    if (error instanceof ActivityFailure) return undefined;
    throw error;
  }
}
