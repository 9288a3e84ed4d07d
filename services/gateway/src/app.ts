import { Refusal } from "@awning/contracts";
import { createApi } from "./api.ts";
import { refusalResponse, toRefusal } from "./errors.ts";
import { mcpRoutes } from "./mcp/routes.ts";
import type { Parts } from "./parts.ts";
import { adminRoutes } from "./routes/admin.ts";
import { businessRoutes } from "./routes/businesses.ts";
import { doctorRoutes } from "./routes/doctor.ts";
import { healthRoutes } from "./routes/health.ts";
import { offerRoutes } from "./routes/offers.ts";
import { orderRoutes } from "./routes/orders.ts";
import { paidRoutes } from "./routes/paid.ts";
import { paymentRoutes } from "./routes/payments.ts";
import { planRoutes } from "./routes/plans.ts";
import { referenceRoutes } from "./routes/reference.ts";
import { voiceRoutes } from "./routes/voice.ts";
import { CORS_HEADERS } from "./x402/paywall.ts";

const ROUTES = [
  planRoutes,
  paidRoutes,
  businessRoutes,
  offerRoutes,
  orderRoutes,
  paymentRoutes,
  mcpRoutes,
  voiceRoutes,
  adminRoutes,
  doctorRoutes,
  healthRoutes,
  referenceRoutes,
];

export function createApp(parts: Parts) {
  const api = createApi(parts.settings);
  for (const addRoutes of ROUTES) addRoutes(api, parts);

  const noSuchRoute = new Refusal("not_found", "There is no such route. /openapi.json lists them all.");
  return api.app
    .notFound(() => refusalResponse(noSuchRoute, CORS_HEADERS))
    .onError((error) => refusalResponse(toRefusal(error, parts.log)));
}
