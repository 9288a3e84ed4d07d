import { parseUsd } from "@awning/contracts";
import { pairsSetting, urlSetting } from "@awning/runtime";
import { z } from "zod";
import { keySetting } from "../outside-source.ts";

const ModelName = z.string().regex(/^[!-~]{1,100}$/, "must name each model without spaces");
const Dollars = z
  .string()
  .transform(parseUsd)
  .pipe(z.bigint("must give each price in dollars, such as 0.40"));
const InAndOut = z
  .string()
  .transform((prices) => prices.split("/"))
  .pipe(z.tuple([Dollars, Dollars], "must give each model two prices, as 0.40/1.60"));

export const modelSourceSettings = {
  /** The OpenAI-compatible API behind the model gateway, with its `/v1`. */
  AWNING_OPENAI_URL: urlSetting.default("https://api.openai.com/v1"),
  /** The key for AWNING_OPENAI_URL. With real money, the model gateway and its tools are not listed without it. */
  AWNING_OPENAI_API_KEY: keySetting,
  /** The chat models for sale, as `name=input/output` in the upstream's dollars for a million tokens. The first is the default. */
  AWNING_CHAT_MODELS: pairsSetting(ModelName, InAndOut).prefault("gpt-4.1-mini=0.40/1.60,gpt-4.1=2.00/8.00"),
  /** The embedding models for sale, as `name=price` in the upstream's dollars for a million tokens. The first is the default. */
  AWNING_EMBEDDING_MODELS: pairsSetting(ModelName, Dollars).prefault(
    "text-embedding-3-small=0.02,text-embedding-3-large=0.13",
  ),
  /** What Awning adds to the upstream's prices, in percent. */
  AWNING_MODEL_MARKUP_PERCENT: z.coerce.number().int().min(0).max(1_000).default(20),
  /** The upstream's model for the `speech` tool. */
  AWNING_SPEECH_MODEL: ModelName.default("tts-1"),
  /** The upstream's model for the `transcribe` tool. */
  AWNING_TRANSCRIPTION_MODEL: ModelName.default("gpt-transcribe"),
};
export type ModelSettings = z.output<z.ZodObject<typeof modelSourceSettings>>;
