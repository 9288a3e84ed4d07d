import { ANNOTATIONS, inputSchemaOf } from "@awning/agent-tools";
import type { ToolResult } from "@awning/agent-tools/results";
import { parseInput } from "@awning/contracts";
import type { z } from "zod";
import type { Caller, InProcessFetch } from "../in-process.ts";
import type { Meta } from "../payment-meta.ts";

export interface Occasion extends Caller {
  fetch: InProcessFetch;
  meta: Meta;
}

/** None declares an output schema: a result may be a quote, a file, or too long to hold twice. */
export interface Described {
  title: string;
  description: string;
  inputSchema: { type: "object" };
  annotations: object;
}

export interface DottedTool {
  name: string;
  /** Accepted, and not listed. */
  alias?: string;
  /** Undefined while it is not listed. */
  describe(): Described | Promise<Described | undefined>;
  run(given: Record<string, unknown>, occasion: Occasion): Promise<ToolResult>;
}

export function dottedTool<Input extends z.ZodObject>(tool: {
  name: string;
  alias: string;
  title: string;
  description: string;
  effect: keyof typeof ANNOTATIONS;
  input: Input;
  run(input: z.output<Input>, occasion: Occasion): Promise<ToolResult>;
}): DottedTool {
  const { name, alias, title, description, effect, input } = tool;
  const described = {
    title,
    description,
    inputSchema: inputSchemaOf(input),
    annotations: ANNOTATIONS[effect],
  };
  return {
    name,
    alias,
    describe: () => described,
    run: (given, occasion) => tool.run(parseInput(input, given), occasion),
  };
}
