import { catalogSettings } from "@awning/catalog";
import type { Chain } from "@awning/chain";
import type { Database } from "@awning/db";
import { crawlSettings, searchSettings } from "@awning/discovery";
import type { Facilitator, Settlement, Treasury, Ways } from "@awning/payments";
import type { Providers } from "@awning/providers";
import { reportingSettings } from "@awning/reports";
import { countSetting, type Log, urlSetting } from "@awning/runtime";
import {
  type Links,
  lossCapSettings,
  noticeSettings,
  proSettings,
  retentionSettings,
  SAGA_MS,
} from "@awning/shops";
import { sourceSettings } from "@awning/sources";
import { tillSettings } from "@awning/till";
import { z } from "zod";

export const activitySettings = {
  ...lossCapSettings,
  ...noticeSettings,
  ...proSettings,
  ...retentionSettings,
  ...tillSettings,
  ...catalogSettings,
  ...sourceSettings,
  ...reportingSettings,
  ...searchSettings,
  ...crawlSettings,
  AWNING_PHOTOS_PER_HOUR: countSetting(120),
  AWNING_LLM_TIMEOUT_MS: z.coerce.number().int().min(100).max(5_000).default(5_000),
  /** The time that an opening may take. It may only be shortened: a payment is checked to outlast the usual time. */
  AWNING_OPEN_DEADLINE_MS: z.coerce.number().int().min(1_000).max(SAGA_MS).default(SAGA_MS),
  /** How long an undo or a refund may keep failing before it raises an alert. */
  AWNING_ALERT_AFTER_MS: countSetting(5 * 60_000),
  AWNING_ALERT_WEBHOOK_URL: urlSetting.optional(),
};

/** What the activities work with. */
export interface Parts {
  db: Database;
  /** A small pool of its own, so that a backlog of notices takes no connection from a payment. */
  noticeDb: Database;
  chain: Chain;
  facilitator: Facilitator;
  ways: Ways;
  settlement: Settlement;
  treasury: Treasury;
  providers: Providers;
  links: Links;
  log: Log;
  countAlert(kind: string): void;
  settings: z.output<z.ZodObject<typeof activitySettings>>;
}

/** Fails the try when this worker lacks a provider, so that a worker which has it can take over. */
export function provider<Name extends Exclude<keyof Providers, "adapters">>(
  { providers }: Pick<Parts, "providers">,
  name: Name,
): NonNullable<Providers[Name]> {
  const adapter = providers[name];
  if (!adapter) throw new Error(`This worker has no ${name}. GET /v1/health lists the adapters.`);
  return adapter;
}
