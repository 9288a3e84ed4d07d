import { chainSettings, privateKeySetting } from "@awning/chain";
import {
  countSetting,
  databaseSettings,
  moneySettings,
  secretSetting,
  serviceSettings,
} from "@awning/runtime";
import { z } from "zod";

export const facilitatorServiceSettings = {
  ...serviceSettings,
  ...databaseSettings,
  ...moneySettings,
  ...chainSettings,
  AWNING_RELAYER_PRIVATE_KEY: privateKeySetting,
  /** The Bearer token that callers must send. Without one, anyone could spend the relayer's ETH. */
  AWNING_FACILITATOR_KEY: process.env.AWNING_MONEY === "real" ? secretSetting : z.string().optional(),
  AWNING_MAX_FEE_GWEI: z.coerce.number().min(0.001).default(20),
  /** Transfers that the relayer pays for in a day (UTC). Each costs it a million gas at most. */
  AWNING_SPONSORED_PER_PAYER_DAY: countSetting(1_000),
  AWNING_SPONSORED_PER_PAYEE_DAY: countSetting(20_000),
  /** Transfers to one payee that may fail in their blocks in a day, before contract wallets cannot pay it. */
  AWNING_WASTED_PER_PAYEE_DAY: countSetting(200),
  /** How long a transaction may stay unmined before it is replaced with higher fees. */
  AWNING_REPLACE_AFTER_MS: countSetting(20_000),
};

export type Settings = z.output<z.ZodObject<typeof facilitatorServiceSettings>>;
