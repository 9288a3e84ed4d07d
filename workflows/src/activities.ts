// The ways in which workflows call activities.
import type { Activities } from "@awning/activities";
import { proxyLocalActivities } from "@temporalio/workflow";

/** Heartbeats come every half second, so this much silence means that the worker is dead. */
export const HEARTBEAT = { heartbeatTimeout: "2500ms" } as const;

/** Quick work on Awning's own database, tried until it holds. */
export const records = proxyLocalActivities<Activities>({
  startToCloseTimeout: "20s",
  retry: { initialInterval: "100ms", maximumInterval: "1s" },
});
