// The dotted tools that run an entry of the catalog.
import { ANNOTATIONS, inputSchemaOf, PaymentKey } from "@awning/agent-tools";
import { describe } from "@awning/catalog";
import { JsonObject, optional, parseInput, text } from "@awning/contracts";
import { z } from "zod";
import type { Parts } from "../../parts.ts";
import { HOW_TO_PAY } from "../payment-meta.ts";
import { createCallEntry } from "./call-entry.ts";
import { type DottedTool, dottedTool } from "./dotted-tool.ts";

const NAMED_ENTRIES = [
  { name: "web.search", alias: "search_web", slug: "search" },
  { name: "web.answer", alias: "answer_question", slug: "answer" },
  { name: "web.news", alias: "search_news", slug: "news" },
  { name: "browser.render", alias: "render_page", slug: "render" },
  { name: "market.quote", alias: "get_stock_quote", slug: "stock-quote" },
  { name: "audio.transcribe", alias: "transcribe_audio", slug: "transcribe" },
  { name: "memory.read", alias: "read_memory", slug: "memory-read" },
  { name: "memory.write", alias: "write_memory", slug: "memory-write" },
];

const Keyed = z.object({ idempotencyKey: PaymentKey });

export function entryTools(parts: Parts): DottedTool[] {
  const { catalog } = parts;
  const callEntry = createCallEntry(parts);
  const keyField = inputSchemaOf(Keyed) as { properties?: object };

  const anyEntry = dottedTool({
    name: "catalog.call",
    alias: "call_tool",
    title: "Call a tool of the catalog",
    description:
      "Runs a tool that catalog.find or catalog.search gave. One that is computePayable is free within a rate limit; " +
      `the others cost their price, which a credit key on the connection pays at once. A call that fails is not charged. ${HOW_TO_PAY}`,
    effect: "pays",
    input: z.strictObject({
      slug: text(1, 100).toLowerCase(),
      params: optional(JsonObject).describe("What the tool's inputSchema asks for"),
      ...Keyed.shape,
    }),
    run: ({ slug, params = {}, idempotencyKey }, occasion) =>
      callEntry(catalog.requireTool(slug), { params, idempotencyKey }, occasion),
  });

  const named = NAMED_ENTRIES.map(
    ({ name, alias, slug }): DottedTool => ({
      name,
      alias,
      async describe() {
        const tool = (await catalog.listed()).find((listed) => listed.slug === slug);
        if (!tool) return undefined;
        const { description, price, metered, inputSchema } = describe(tool);
        const properties = { ...inputSchema.properties, ...keyField.properties };
        return {
          title: tool.name,
          description: `${description} It costs ${metered ? "from " : ""}${price}, paid as for catalog.call.`,
          inputSchema: { ...inputSchema, type: "object" as const, properties },
          annotations: ANNOTATIONS.pays,
        };
      },
      run: ({ idempotencyKey, ...params }, occasion) =>
        callEntry(catalog.requireTool(slug), { params, ...parseInput(Keyed, { idempotencyKey }) }, occasion),
    }),
  );

  return [anyEntry, ...named];
}
