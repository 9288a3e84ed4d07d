import { z } from "zod";

/** The floor keeps a slip such as 0 from erasing what owners are still working with. */
const daysSetting = (usual: number) => z.coerce.number().int().min(7).max(36_500).default(usual);

export const retentionSettings = {
  /** Days until a finished order loses what its buyer wrote: note, contact, address and messages. */
  AWNING_KEEP_BUYER_DETAILS_DAYS: daysSetting(730),
  /** Days until an order that failed uncharged loses what its buyer wrote. */
  AWNING_KEEP_FAILED_ORDER_DETAILS_DAYS: daysSetting(30),
  /** Days until the answer of an owner's API leaves its receipt. */
  AWNING_KEEP_API_ANSWERS_DAYS: daysSetting(7),
  /** Days until a call is deleted, with its number and transcript. */
  AWNING_KEEP_CALLS_DAYS: daysSetting(365),
};

export type RetentionSettings = z.output<z.ZodObject<typeof retentionSettings>>;
