import { countSetting } from "@awning/runtime";
import { z } from "zod";
import { monitorSettings } from "./monitors/settings.ts";

export const reportingSettings = {
  ...monitorSettings,
  /** Days for which a report, its page and its PDF are kept. */
  AWNING_KEEP_REPORTS_DAYS: z.coerce.number().int().min(1).max(3_650).default(400),
  /** Reports of the last hour that may be running or have failed, and so are not paid for. Further ones get 429. */
  AWNING_UNPAID_REPORTS_PER_HOUR: countSetting(100),
  /** One payer's reports of the last hour that may be running or have failed. */
  AWNING_UNPAID_REPORTS_PER_PAYER: countSetting(10),
};

export type ReportingSettings = z.output<z.ZodObject<typeof reportingSettings>>;
