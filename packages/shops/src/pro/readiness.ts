import { Refusal } from "@awning/contracts";
import type { Adapter, Database } from "@awning/db";
import { LRUCache } from "lru-cache";

const PRO_NEEDS = ["registrar", "hosting", "telephony", "voiceAgents", "refunder"];

export type ProReadiness = ReturnType<typeof createProReadiness>;

/** Reads what the workers say that they can do. */
export function createProReadiness(db: Database) {
  const cache = new LRUCache<"all", Adapter[]>({
    max: 1,
    ttl: 500,
    fetchMethod: () => db.adapter.findMany(),
  });
  const adapters = () => cache.forceFetch("all");

  return {
    adapters,

    /** What keeps Pro from being sold: the settings that are missing. Empty when it is for sale. */
    async missing(): Promise<string[]> {
      const known = await adapters();
      const lacking = PRO_NEEDS.flatMap(
        (name) => known.find((adapter) => adapter.name === name)?.missing ?? "a worker",
      );
      return [...new Set(lacking)];
    },
  };
}

/** `misconfigured` stays empty: a malformed setting stops its service, and an unusable key counts as missing. */
export function proUnavailable(message: string, missing: string[]): Refusal {
  return new Refusal("pro_unavailable", message, { missing, misconfigured: [] });
}

export function requireProForSale(missing: string[]): void {
  if (missing.length === 0) return;
  const message = `Pro is not for sale until the operator provides ${missing.join(", ")}. The free package is still open.`;
  throw proUnavailable(message, missing);
}
