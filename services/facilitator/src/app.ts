import type { Chain } from "@awning/chain";
import {
  FacilitatorRequest,
  parseInput,
  Refusal,
  type SettleVerdict,
  type VerifyVerdict,
} from "@awning/contracts";
import type { Database } from "@awning/db";
import { type Log, readJson, sameSecret } from "@awning/runtime";
import { type Context, Hono } from "hono";
import { readTransfer } from "./read-transfer.ts";
import { REASONS } from "./reasons.ts";
import type { Relayer } from "./relayer/relayer.ts";
import { createSettler } from "./settler.ts";
import type { Sponsorship } from "./sponsorship.ts";
import { createVerifier } from "./verifier.ts";

const MAX_BODY_BYTES = 256 * 1024;

export function createApp(parts: {
  db: Database;
  chain: Chain;
  relayer: Relayer;
  sponsorship: Sponsorship;
  log: Log;
  apiKey: string | undefined;
}) {
  const { chain, relayer, log, apiKey } = parts;
  const { rail } = chain;
  const findFault = createVerifier(parts);
  const settle = createSettler(parts);

  function requireKey(c: Context): void {
    if (!apiKey || sameSecret(c.req.header("authorization"), `Bearer ${apiKey}`)) return;
    throw new Refusal("unauthorized", "Send this facilitator's key as a Bearer token.");
  }

  async function readRequest(c: Context) {
    requireKey(c);
    const request = parseInput(FacilitatorRequest, await readJson(c.req, MAX_BODY_BYTES));
    return { network: request.paymentRequirements.network, ...readTransfer(rail, request) };
  }

  return new Hono()
    .get("/healthz", (c) => c.text("ok"))

    .get("/supported", (c) => {
      requireKey(c);
      return c.json({
        kinds: [
          { x402Version: 2, scheme: "exact", network: rail.network },
          { x402Version: 1, scheme: "exact", network: rail.legacyName },
        ],
        extensions: [],
        signers: { "eip155:*": [relayer.address] },
      });
    })

    .post("/verify", async (c) => {
      const { payer, transfer, reason } = await readRequest(c);
      // A seller does the work on this word, so there is none while the relayer could not settle.
      const [invalidReason] = transfer
        ? await Promise.all([findFault(transfer), relayer.requireGas()])
        : [reason];
      return c.json({ isValid: !invalidReason, invalidReason, payer } satisfies VerifyVerdict);
    })

    .post("/settle", async (c) => {
      const { payer, network, transfer, reason } = await readRequest(c);
      const { transaction = "", reason: errorReason } = transfer ? await settle(transfer) : { reason };
      return c.json({
        success: !errorReason,
        transaction,
        network,
        payer,
        errorReason,
      } satisfies SettleVerdict);
    })

    .onError((error, c) => {
      if (!(error instanceof Refusal)) {
        log.error({ err: error, path: c.req.path }, "request failed");
        const message =
          "The facilitator cannot reach its node or its database, or cannot pay for gas. Try again.";
        return c.json({ error: "unavailable", message }, 503, { "retry-after": "1" });
      }
      if (error.code === "unauthorized") return c.json(error.body, error.status);
      const verdict =
        c.req.path === "/verify"
          ? { isValid: false, invalidReason: REASONS.invalidRequest, invalidMessage: error.message }
          : {
              success: false,
              transaction: "",
              network: rail.network,
              errorReason: REASONS.invalidRequest,
              errorMessage: error.message,
            };
      return c.json(verdict, error.status);
    });
}
