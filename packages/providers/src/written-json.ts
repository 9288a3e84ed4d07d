import { z } from "zod";
import { jsonIn, type ProviderApi } from "./provider-api.ts";

const FINISHED = new Set(["end_turn", "stop"]);
const DECLINED = new Set(["refusal", "content_filter"]);

/** The JSON in a model's answer. A model that declined or was cut short still answers with 200. */
export function writtenJson(
  api: ProviderApi,
  { text, stopReason }: { text: string; stopReason: string },
): unknown {
  if (!FINISHED.has(stopReason)) {
    throw api.failure(`the model stopped early: ${stopReason}`, {
      refused: DECLINED.has(stopReason),
      code: stopReason,
    });
  }
  return api.parse(z.json(), jsonIn(text));
}
