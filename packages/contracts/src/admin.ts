import { z } from "zod";
import { Business } from "./business.ts";
import { text } from "./fields.ts";

export const AdapterMode = z.enum(["live", "simulated", "missing"]);
export type AdapterMode = z.infer<typeof AdapterMode>;

export const Health = z
  .object({
    ok: z.boolean(),
    version: z.string(),
    checks: z.record(z.string(), z.boolean()),
    adapters: z.record(z.string(), AdapterMode),
  })
  .meta({ id: "Health" });
export type Health = z.infer<typeof Health>;

export const StatusChange = z.strictObject({ action: z.enum(["suspend", "restore"]), reason: text(1, 500) });
export type StatusChange = z.output<typeof StatusChange>;

export const StatusChanged = Business.pick({ slug: true, status: true });
