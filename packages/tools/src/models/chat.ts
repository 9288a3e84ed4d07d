import { ownProductTool } from "@awning/catalog";
import { invalidField } from "@awning/contracts";
import { z } from "zod";
import { bytesSaid, ChatRequest, DEFAULT_MAX_TOKENS, planChat } from "./chat-request.ts";
import { createRelay, EVENT_STREAM } from "./chat-stream.ts";
import { HOW_CHARGED, METERED, meteredWork } from "./metering.ts";

/** It leaves a payment of 300 s time to be settled. */
const ms = 180_000;

export const chatTool = ownProductTool({
  ...METERED,
  slug: "chat-completions",
  route: "/v1/chat/completions",
  name: "Chat with a model",
  description: `OpenAI-compatible chat, with text, tools and JSON formats; a credit key can also stream. ${HOW_CHARGED} max_tokens sets the ceiling, and is ${DEFAULT_MAX_TOKENS} unless given.`,
  tags: ["llm", "openai", "gpt", "completion", "generate"],
  timeoutMs: ms,
  input: ChatRequest,
  output: z.looseObject({
    id: z.string(),
    object: z.literal("chat.completion"),
    model: z.string(),
    choices: z.array(
      z.looseObject({
        message: z.looseObject({ role: z.string(), content: z.string().nullable() }),
        finish_reason: z.string(),
      }),
    ),
    usage: z.looseObject({ prompt_tokens: z.int(), completion_tokens: z.int() }).optional(),
  }),
  example: {
    input: { messages: [{ role: "user", content: "Name a bread that keeps for a week." }], max_tokens: 100 },
    output: { object: "chat.completion", choices: [{ message: { role: "assistant" } }] },
  },

  ceiling: (input, { upstream }) => planChat(input, upstream).ceiling,

  sale({ clients: { upstream } }) {
    const { answer, relay } = createRelay(upstream);
    return {
      answerEarly: () => answer,
      workFor({ slug, input }) {
        const chat = planChat(input, upstream);
        if (input.stream)
          return meteredWork({ slug, ms, contentType: EVENT_STREAM }, async ({ way, deadline }) => {
            if (!way.isPrepaid)
              throw invalidField(
                "stream",
                "needs a credit key, since a wallet pays before its answer leaves",
              );
            return relay(chat, { showsUsage: input.stream_options?.include_usage ?? false, deadline });
          });

        return meteredWork({ slug, ms }, async ({ deadline }) => {
          const { json, choices, usage } = await upstream.chat(chat.request, deadline);
          return { text: json, used: chat.charge({ usage, saidBytes: bytesSaid(choices[0].message) }) };
        });
      },
    };
  },
});
