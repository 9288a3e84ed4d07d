// The stock middleware in front of one route that costs a cent.
import { serve } from "@hono/node-server";
import { HTTPFacilitatorClient } from "@x402/core/server";
import { ExactEvmScheme } from "@x402/evm/exact/server";
import { paymentMiddleware, x402ResourceServer } from "@x402/hono";
import { Hono } from "hono";

const { facilitatorUrl, payTo } = JSON.parse(process.argv[2]);
const network = "eip155:8453";
const server = new x402ResourceServer(new HTTPFacilitatorClient({ url: facilitatorUrl })).register(
  network,
  new ExactEvmScheme(),
);
const routes = {
  "POST /buy": { accepts: { scheme: "exact", price: "$0.01", network, payTo }, description: "A loaf" },
};

const app = new Hono()
  .use(paymentMiddleware(routes, server))
  .post("/buy", (c) => c.json({ bought: "A loaf" }));
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send(port));
process.on("disconnect", () => process.exit());
