// What the metered routes share: how tokens are bounded, estimated and charged.

import { createToolProduct, type Host, workFor } from "@awning/catalog";
import type { Work, WorkCall } from "@awning/payments";
import { costOf, type Model, modelUpstream, type Tokens } from "@awning/sources";
import { openAiErrors } from "./errors.ts";

/** A settlement costs gas however little it moves, and none moves nothing. */
const LEAST = { dollars: "0.001", atomic: 1_000n };
const USUAL_BYTES_A_TOKEN = 4;

export const METERED = {
  category: "llm",
  price: LEAST.dollars,
  usesModel: true,
  errors: openAiErrors,
  needs: { upstream: modelUpstream },
  product: ({ db }: Host<unknown>) => createToolProduct(db),
} as const;

export const HOW_CHARGED =
  "The quote is a ceiling: upto and credits pay for the tokens used, any other way pays all of it.";

/** No tokenizer makes more than one token of a byte, so this also bounds the tokens. */
export const bytesOf = (text: string) => Buffer.byteLength(text);

export const estimateTokens = (bytes: number) => Math.ceil(bytes / USUAL_BYTES_A_TOKEN);

/** The lifecycle lowers it to the ceiling, whatever an upstream reports. */
export function chargeFor(model: Model, tokens: Tokens): bigint {
  const cost = costOf(model, tokens);
  return cost > LEAST.atomic ? cost : LEAST.atomic;
}

/** Work whose answer is kept as any tool's is, and which says what it used. */
export function meteredWork(
  { slug, ms, contentType }: { slug: string; ms: number; contentType?: string },
  make: (call: WorkCall) => Promise<{ text: string; used: bigint }>,
): Work {
  return {
    ms,
    isCostly: true,
    async run(call) {
      const making = make(call);
      const run = { ms, isLight: false, run: async () => (await making).text };
      return { ...(await workFor({ slug, run, contentType }).run(call)), used: (await making).used };
    },
  };
}
