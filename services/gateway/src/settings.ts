import { catalogSettings } from "@awning/catalog";
import { chainSettings } from "@awning/chain";
import { crawlSettings, searchSettings } from "@awning/discovery";
import { notarySettings } from "@awning/payments";
import { voiceSettings } from "@awning/providers/voice";
import {
  countSetting,
  databaseSettings,
  networkSettings,
  secretSetting,
  serviceSettings,
} from "@awning/runtime";
import { temporalSettings } from "@awning/runtime/temporal";
import {
  linkSettings,
  lossCapSettings,
  noticeSettings,
  ownerSettings,
  proSettings,
  quotaSettings,
  reportSettings,
} from "@awning/shops";
import { sourceSettings } from "@awning/sources";
import { tillSettings } from "@awning/till";
import type { z } from "zod";
import { mcpSettings } from "./mcp/settings.ts";

export const gatewaySettings = {
  ...serviceSettings,
  ...databaseSettings,
  ...networkSettings,
  ...temporalSettings,
  ...chainSettings,
  ...tillSettings,
  ...catalogSettings,
  ...sourceSettings,
  ...searchSettings,
  ...crawlSettings,
  ...notarySettings,
  ...linkSettings,
  ...ownerSettings,
  ...quotaSettings,
  ...noticeSettings,
  ...proSettings,
  ...reportSettings,
  ...lossCapSettings,
  ...voiceSettings,
  ...mcpSettings,
  /** Lets the storefront and the PayBox plugin plan and open shops. */
  AWNING_PLUGIN_KEY: secretSetting,
  /** Also accepted, while the key is being rotated. */
  AWNING_PLUGIN_KEY_PREVIOUS: secretSetting.optional(),
  /** Opens /operator and /v1/admin. */
  AWNING_ADMIN_KEY: secretSetting,
  /** For the receptionist. As many again are allowed for the message that Awning reads by itself. */
  AWNING_CALL_MINUTES_PER_SHOP_DAY: countSetting(60),
  /** How long a paid request waits before it is told that its payment is still undecided. */
  AWNING_ANSWER_WAIT_MS: countSetting(80_000),
  /** Paid requests that one gateway holds at once. Beyond it they get 503, before anything is claimed. A network beside the main one gets half at most. */
  AWNING_MAX_PAID_REQUESTS: countSetting(4_096),
  /** Dollars of model and search calls that may be under way or unpaid in an hour, for payers who have paid less than that. */
  AWNING_UNPAID_WORK_USD_PER_HOUR: countSetting(10),
  /** Dollars of one payer's model and search calls that may be under way or unpaid in an hour. */
  AWNING_UNPAID_WORK_USD_PER_PAYER_HOUR: countSetting(2),
};

export type Settings = z.output<z.ZodObject<typeof gatewaySettings>>;
