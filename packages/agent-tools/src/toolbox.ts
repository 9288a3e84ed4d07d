import { parseInput, Refusal } from "@awning/contracts";
import type { Api } from "./api/client.ts";
import { resultOf, type ToolResult } from "./results.ts";
import { inputSchemaOf, outputSchemaOf } from "./schemas.ts";
import { type FreeTool, type PaidTool, type Paying, ToolError } from "./tool.ts";
import { aboutTool } from "./tools/about.ts";
import { TOOLS } from "./tools/index.ts";
import { ANYONES_WORDS } from "./views.ts";

/** PayBox drops an answer over 256 KiB. */
const MAX_RESULT_BYTES = 250 * 1024;
const INVALID_PARAMS = -32602;

export const ANNOTATIONS = {
  reads: { readOnlyHint: true },
  adds: { readOnlyHint: false, destructiveHint: false },
  changes: { readOnlyHint: false, destructiveHint: true },
  pays: { readOnlyHint: false, destructiveHint: true },
};

export interface ToolCall {
  name: string;
  arguments?: Record<string, unknown> | undefined;
  _meta?: Record<string, unknown> | undefined;
}

/** An error has no structured content: clients would check it against the output schema. */
export function failure(sentence: string, quoted?: object): ToolResult {
  const particulars = quoted ? resultOf({ notice: ANYONES_WORDS, ...quoted }).content : [];
  return { content: [{ type: "text", text: sentence }, ...particulars], isError: true };
}

/** Awning's tools, as the handlers of MCP's `tools/list` and `tools/call`. */
export function createToolbox({ paying, onBug }: { paying: Paying; onBug(error: unknown): void }) {
  const tools = [aboutTool(paying), ...TOOLS];
  let listed: Array<ReturnType<typeof describe>> | undefined;

  function describe(tool: FreeTool | PaidTool) {
    const isPaid = tool.effect === "pays";
    return {
      name: tool.name,
      title: tool.title,
      description: isPaid ? `${tool.description} ${paying.instructions}` : tool.description,
      inputSchema: inputSchemaOf(tool.input),
      outputSchema: outputSchemaOf(isPaid ? paying.outputOf(tool) : tool.output),
      annotations: ANNOTATIONS[tool.effect],
    };
  }

  async function run(tool: FreeTool | PaidTool, call: ToolCall, connect: () => Api): Promise<ToolResult> {
    const given = call.arguments ?? {};
    if (tool.effect === "pays") {
      const purchase = tool.purchase(parseInput(tool.input, given));
      return paying.call(tool, { purchase, api: connect(), meta: call._meta ?? {} });
    }

    const input = parseInput(tool.inputFor?.(given) ?? tool.input, given);
    const result = resultOf(tool.output.parse(await tool.run(input, connect())));
    if (new TextEncoder().encode(JSON.stringify(result)).length <= MAX_RESULT_BYTES) return result;
    throw new ToolError(
      tool.effect === "reads"
        ? "The result is too long to return; call again with a lower limit."
        : "This was done, but its result is too long to return; do not repeat it.",
    );
  }

  return {
    serverInfo: { name: "awning", title: "Awning", version: "0.1.0" },
    serverOptions: {
      capabilities: { tools: {} },
      instructions:
        "Awning turns one sentence into a shop that takes USDC, and lets you find and buy from such shops. " +
        "To start a business call awning_plan; to run one, awning_desk; to buy or book something, awning_find. " +
        "Each result says what comes next, and awning_about explains the whole.",
    },

    list() {
      listed ??= tools.map(describe);
      return { tools: listed };
    },

    async call(call: ToolCall, connect: () => Api): Promise<ToolResult> {
      const tool = tools.find(({ name }) => name === call.name);
      if (!tool) {
        const unknownTool = new Error("There is no such tool; tools/list names them all.");
        throw Object.assign(unknownTool, { code: INVALID_PARAMS });
      }
      try {
        return await run(tool, call, connect);
      } catch (error) {
        if (error instanceof ToolError) return failure(error.message, error.quoted);
        if (error instanceof Refusal) return failure(`Correct this and call again: ${error.message}.`);
        onBug(error);
        return failure("The tool failed unexpectedly; repeat the very same call, and sign no new payment.");
      }
    },
  };
}
