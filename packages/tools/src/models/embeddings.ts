import { ownProductTool } from "@awning/catalog";
import { z } from "zod";
import { bytesOf, chargeFor, estimateTokens, HOW_CHARGED, METERED, meteredWork } from "./metering.ts";

/** Their vectors are stored for replays, and come to about 10 MB. */
const MOST_INPUTS = 128;
/** Some models mark the start and the end of each text. */
const MARKS = 2;
const ms = 60_000;

const Text = z.string().min(1);
const TokenIds = z.array(z.int().min(0)).min(1);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).min(1).max(MOST_INPUTS);
const Input = z.union(
  [Text, listOf(Text), TokenIds, listOf(TokenIds)],
  `must be a text or a list of token ids, or up to ${MOST_INPUTS} of either, and none empty`,
);

/** `count` gives the tokens of a text with so many bytes. */
function tokensIn(input: z.output<typeof Input> | number, count: (bytes: number) => number): number {
  if (typeof input === "number") return 1;
  if (typeof input === "string") return count(bytesOf(input));
  return input.map((item) => tokensIn(item, count)).reduce((sum, tokens) => sum + tokens, 0);
}

export const embeddingsTool = ownProductTool({
  ...METERED,
  slug: "embeddings",
  route: "/v1/embeddings",
  name: "Embed texts",
  description: `OpenAI-compatible embeddings of up to ${MOST_INPUTS} texts, as numbers or base64. ${HOW_CHARGED}`,
  tags: ["vector", "openai", "semantic", "similarity", "rag"],
  timeoutMs: ms,
  input: z.strictObject({
    model: z.string().optional().describe("An embedding model of GET /v1/models; the first unless given"),
    input: Input,
    encoding_format: z.enum(["float", "base64"]).optional(),
    dimensions: z.int().min(1).optional(),
    user: z.string().max(256).optional(),
  }),
  output: z.looseObject({
    object: z.literal("list"),
    model: z.string(),
    data: z.array(z.looseObject({ index: z.int(), embedding: z.union([z.array(z.number()), z.string()]) })),
    usage: z.looseObject({ prompt_tokens: z.int() }).optional(),
  }),
  example: {
    input: { input: ["rye bread", "sourdough"], dimensions: 8 },
    output: { object: "list", data: [{ index: 0 }, { index: 1 }] },
  },

  ceiling: ({ model, input }, { upstream }) =>
    chargeFor(upstream.requireModel("embedding", model), {
      input: tokensIn(input, (bytes) => bytes + MARKS),
      output: 0,
    }),

  sale: ({ clients: { upstream } }) => ({
    workFor: ({ slug, input: request }) =>
      meteredWork({ slug, ms }, async ({ deadline }) => {
        const model = upstream.requireModel("embedding", request.model);
        const { json, usage } = await upstream.embed({ ...request, model: model.id }, deadline);
        const input = usage?.prompt_tokens ?? tokensIn(request.input, estimateTokens);
        return { text: json, used: chargeFor(model, { input, output: 0 }) };
      }),
  }),
});
