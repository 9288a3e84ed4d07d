import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { toHex } from "viem";
import type { Awning, ProxyRule } from "../support/index.ts";
import type { Dice } from "./dice.ts";

const PROVIDER_TARGETS = [
  "porkbun.check",
  "porkbun.register",
  "porkbun.dns",
  "vercel.add",
  "vercel.remove",
  "twilio.search",
  "twilio.buy",
  "twilio.update",
  "twilio.release",
  "elevenlabs.create",
  "elevenlabs.delete",
  "llm.draft",
];

const verdict = (json: object, status = 200) => ({
  status,
  json: { transaction: "", network: "eip155:8453", ...json },
});

/** Everything that goes wrong around Awning, but for the kills. */
export function createFaults(dice: Dice, { settleFaultRate }: { settleFaultRate: number }) {
  const injected: Record<string, number> = {};
  const count = (fault: string) => {
    injected[fault] = (injected[fault] ?? 0) + 1;
  };
  /** Nonces that the facilitator refused and then settled all the same. */
  const betrayed = new Set<string>();
  const late: Promise<unknown>[] = [];
  const rpc = { downUntil: 0, behindUntil: 0 };
  let calm = false;

  const settleFaults: Record<string, ProxyRule> = {
    refuses: () => verdict({ success: false, errorReason: "kyt_risk_detected" }),
    errs: () => ({ status: 500, json: { error: "internal" } }),
    "lies about success": () => verdict({ success: true, transaction: toHex(randomBytes(32)) }),
    "drops the request": ({ drop }) => drop(),
    "drops the reply": async ({ forward, drop }) => {
      await forward();
      drop();
    },
    hangs: async ({ forward }) => {
      await sleep(6_000);
      return forward();
    },
    "answers pending": async ({ forward }) => {
      const { json } = await forward();
      return verdict({ success: false, errorReason: "settlement_pending", transaction: json.transaction });
    },
    "refuses, then settles": ({ json, forward }) => {
      betrayed.add(json.paymentPayload.payload.authorization.nonce);
      late.push(
        sleep(1_000)
          .then(() => forward())
          .catch(() => {}),
      );
      return verdict({ success: false, errorReason: "insufficient_funds" });
    },
  };

  const facilitatorRule: ProxyRule = (request) => {
    if (calm) return undefined;
    if (request.path === "/verify" && dice.chance(settleFaultRate / 8)) {
      count("facilitator answers verify with 429");
      return { status: 429, json: {} };
    }
    if (request.path !== "/settle" || !dice.chance(settleFaultRate)) return undefined;
    const fault = dice.pick(Object.keys(settleFaults));
    count(`facilitator ${fault}`);
    return settleFaults[fault](request);
  };

  const rpcRule: ProxyRule = async ({ json, forward, drop }) => {
    if (Date.now() < rpc.downUntil) return drop();
    if (Date.now() >= rpc.behindUntil) return undefined;
    const answer = (result: unknown) => ({ json: { jsonrpc: "2.0", id: json.id, result } });
    if (json.method === "eth_getTransactionReceipt") return answer(null);
    if (json.method === "eth_blockNumber")
      return answer(toHex(Math.max(1, Number((await forward()).json.result) - 5)));
    return undefined;
  };

  return {
    injected,
    betrayed,
    facilitatorRule,
    rpcRule,

    /** One round's faults at the providers and at the RPC node. */
    async inject(awning: Awning, round: Dice) {
      const mode = round.pick(["refuse", "error", "delay", "lost_reply", "lost_reply"]);
      const ms = mode === "delay" ? round.between(1_000, 11_000) : undefined;
      await awning.fault(round.pick(PROVIDER_TARGETS), mode, { times: round.between(1, 2), ms });
      count(`provider ${mode}`);

      if (!round.chance(0.4)) return;
      const state = round.pick(["down", "behind"] as const);
      rpc[`${state}Until`] = Date.now() + round.between(300, 2_000);
      count(`RPC node ${state}`);
    },

    async stop(awning: Awning) {
      calm = true;
      await Promise.all([awning.clearFaults(), ...late]);
    },
  };
}
