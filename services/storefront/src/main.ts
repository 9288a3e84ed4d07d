import { createLog, readSettings, serveUntilStopped, serviceSettings } from "@awning/runtime";
import { Hono } from "hono";

const settings = readSettings(serviceSettings);
const log = createLog("storefront", settings);
await serveUntilStopped(
  new Hono().get("/healthz", (c) => c.text("ok")),
  { settings, log },
);
