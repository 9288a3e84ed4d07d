import { fileURLToPath } from "node:url";
import { createActivities, guardActivities } from "@awning/activities";
import { createLog, readSettings, serveUntilStopped } from "@awning/runtime";
import { connectTemporal } from "@awning/runtime/temporal";
import { QUEUES } from "@awning/workflows/names";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { Hono } from "hono";
import { register } from "prom-client";
import { assembleParts, publishAdapters } from "./assemble-parts.ts";
import { prepareTemporal } from "./prepare-temporal.ts";
import { workerSettings } from "./settings.ts";
import { loadWorkflowBundle } from "./workflow-bundle.ts";

const settings = readSettings(workerSettings);
const log = createLog("worker", settings);
const logger = new DefaultLogger("WARN", ({ level, message, meta }) => {
  // The guard has logged each failed activity already, with its real cause.
  if (message !== "Activity failed") log[level === "ERROR" ? "error" : "warn"](meta ?? {}, message);
});
Runtime.install({ logger, shutdownSignals: [] });

const parts = assembleParts(settings, log);
const client = connectTemporal(settings);
const [connection, workflowBundle] = await Promise.all([
  NativeConnection.connect({ address: settings.AWNING_TEMPORAL_ADDRESS }),
  loadWorkflowBundle({
    workflowsPath: fileURLToPath(import.meta.resolve("@awning/workflows")),
    cacheFile: fileURLToPath(new URL("../../../node_modules/.cache/awning/workflows.json", import.meta.url)),
    logger,
  }),
  prepareTemporal(client).finally(() => client.connection.close()),
  publishAdapters(parts, settings),
]);

const activities = createActivities(parts);
const workers = await Promise.all(
  Object.values(QUEUES).map((taskQueue) =>
    Worker.create({
      connection,
      namespace: settings.AWNING_TEMPORAL_NAMESPACE,
      taskQueue,
      workflowBundle,
      activities,
      interceptors: { activity: [guardActivities(log)] },
      // With the workflows' own timeouts, these let another worker resume within seconds of a crash.
      stickyQueueScheduleToStartTimeout: "1s",
      maxHeartbeatThrottleInterval: "500ms",
      maxCachedWorkflows: 500,
      shutdownGraceTime: "10s",
    }),
  ),
);

const app = new Hono()
  .get("/healthz", (c) => c.text("ok"))
  .get("/metrics", async (c) => c.text(await register.metrics()));
const drain = () => {
  for (const worker of workers) worker.shutdown();
};
await Promise.all([
  ...workers.map((worker) => worker.run()),
  serveUntilStopped(app, { settings, log, onStopping: drain }),
]);
await Promise.all([connection.close(), parts.facilitator.close(), parts.db.$disconnect()]);
