import { Refusal } from "@awning/contracts";
import { getConnInfo } from "@hono/node-server/conninfo";
import { Hono } from "hono";
import { proxy } from "hono/proxy";
import type { Dependencies } from "../context.ts";

const API_PATHS = ["/v1/*", "/x402/*", "/img/*", "/openapi.json"];
/** The owner's session, what a visitor claims about its address, and what concerns only this hop. */
const NOT_PASSED =
  /^(?:cookie|x-forwarded-.*|forwarded|x-real-ip|host|expect|connection|upgrade|te|trailer)$/;

/** Lets the API answer on every host. It adds no credential: a visitor can do here only what it could there. */
export function gatewayProxy({ gateway, log }: Dependencies) {
  return new Hono().on("ALL", API_PATHS, async (c) => {
    const { pathname, search } = new URL(c.req.url);
    const passed = Object.entries(c.req.header()).filter(([name]) => !NOT_PASSED.test(name));
    try {
      return await proxy(gateway.url + pathname + search, {
        raw: c.req.raw,
        headers: { ...Object.fromEntries(passed), "x-forwarded-for": getConnInfo(c).remote.address },
        redirect: "manual",
      });
    } catch (error) {
      log.warn({ err: error }, "the gateway did not answer");
      // The gateway may have taken the payment before the connection broke.
      const carriedPayment = c.req.header("payment-signature") ?? c.req.header("x-payment");
      const { body, status } = new Refusal(
        "unavailable",
        "Awning's API did not answer. Send the same request again in a moment.",
        carriedPayment ? { charged: null } : {},
      );
      return c.json(body, status, { "Retry-After": "2", "Access-Control-Allow-Origin": "*" });
    }
  });
}
