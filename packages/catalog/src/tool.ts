// A tool is one entry. Its paywall, its documents, its pages, its MCP tool and its test all come from that.
import type { Chain } from "@awning/chain";
import { Refusal } from "@awning/contracts";
import type { Database } from "@awning/db";
import type { Product, Sale } from "@awning/payments";
import type { Deadline, Log } from "@awning/runtime";
import type { z } from "zod";

export const CATEGORIES = {
  conversion: "Conversion",
  text: "Text",
  validation: "Validation",
  encoding: "Encoding",
  identifiers: "Identifiers",
  time: "Time",
  math: "Math and statistics",
  network: "Network",
  web: "Web",
  media: "Image and audio",
  chain: "Chain reads",
  payments: "Payments",
  data: "Public data",
  memory: "Memory",
  llm: "Models",
  reports: "Reports",
  packs: "Packs",
} as const;

/** What a gateway or a worker lends to a source. */
export interface Host<Settings> {
  db: Database;
  chain: Chain;
  log: Log;
  settings: Settings;
}

/** Something that a tool needs beside its input: a provider, the renderer, the database. */
export interface Source<Client = unknown, Settings = never> {
  name: string;
  /** What must be set or installed first. While anything is, its tools are not listed. */
  missing?(host: Host<Settings>): string[] | Promise<string[]>;
  /** Called once in a process, when it is first needed. */
  connect(host: Host<Settings>): Client | Promise<Client>;
}

/**
 * The provider itself is down, or refuses Awning. Only this counts towards unlisting a tool, so it is never for what
 * the caller chose, such as a URL that is dead.
 */
export class SourceFailure extends Refusal {
  constructor(message: string, details?: Refusal["details"]) {
    super("upstream_failed", message, details);
  }
}

export type Needs = Record<string, Source>;
export type Clients<Needed extends Needs> = {
  [Name in keyof Needed]: Awaited<ReturnType<Needed[Name]["connect"]>>;
};

/** One call of a tool that runs in the gateway. `payer` is proven by its payment. */
export interface Call {
  paymentId: string;
  payer: string;
  deadline: Deadline;
}

interface Entry<Input extends z.ZodObject, Output extends z.ZodType> {
  slug: string;
  name: string;
  category: keyof typeof CATEGORIES;
  /** One to three sentences: what it does, and its limits. */
  description: string;
  tags?: string[];
  /** The method that is advertised; POST unless given. Both work. */
  method?: "GET" | "POST";
  /** /api/<slug> unless given. */
  route?: string;
  /** Dollars, such as "0.001". For a metered tool, the least that a call is quoted. */
  price: string;
  input: Input;
  output: Output;
  example: {
    input: z.input<Input>;
    /** What the answer must hold. Members that differ from call to call are left out. */
    output: object;
  };
  /** An input of the usual size times `scale`, for the benchmark. Only for a tool whose input can grow. */
  sized?(scale: number): z.input<Input>;
  /** The longest that a call may take: 5 s of CPU in the pool, or 20 s with sources, unless given. */
  timeoutMs?: number;
  /** The largest body that it takes; 1 MiB unless given. */
  maxBytes?: number;
  usesModel?: true;
  /** A provider bills Awning for each call. Using a model implies it. */
  isCostly?: true;
  /** For a route that follows another API, whose clients expect that API's errors. `restate` gets each as any tool's. */
  errors?: { schema: z.ZodType; restate(response: Response): Promise<Response> };
}

/**
 * A tool that costs nothing but CPU. `inline` runs on the gateway's own thread, so it is for work that is linear in a
 * small input and loads no large library. Anything else runs in the `pool`, under its limits on time and memory.
 */
export interface CpuTool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType>
  extends Entry<Input, Output> {
  runs: "inline" | "pool";
  /** It throws a Refusal for input that it cannot use. */
  handler(input: z.output<Input>): z.input<Output> | Promise<z.input<Output>>;
}

/** A tool that mostly waits for its sources. */
export interface SourcedTool<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  Needed extends Needs = Needs,
> extends Entry<Input, Output> {
  runs: "sources";
  needs: Needed;
  /** The paying wallet is the caller's identity, so only a wallet can pay. */
  walletBound?: true;
  handler(input: z.output<Input>, call: Call & Clients<Needed>): Promise<z.input<Output>>;
}

export type UrlSettings = Record<"AWNING_API_URL" | "AWNING_SITE_URL", string>;

/** A tool with a product of its own: its effect waits for the commit, or its work is metered, streamed or a workflow. */
export interface OwnProductTool<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
  Needed extends Needs = Needs,
> extends Entry<Input, Output> {
  runs: "own";
  needs: Needed;
  walletBound?: true;
  /** The most that this input can cost, in atomic units. With it the tool is metered. */
  ceiling?(input: z.output<Input>, clients: Clients<Needed>): bigint;
  /** Made once in a process. It gets no source, since a replay must not need one. Its claims' items are `{ slug, input }`. */
  product(host: Host<UrlSettings>): Product<ToolItem<z.output<Input>>>;
  /** The rest of one request's sale. */
  sale?(request: {
    clients: Clients<Needed>;
    header(name: string): string | undefined;
  }): Pick<Sale<ToolItem<z.output<Input>>>, "workFor" | "answerEarly">;
}

export interface ToolItem<Input = unknown> {
  slug: string;
  input: Input;
}

/** Tools that run one after another under one payment. Its answer holds each step's, under the step's name. */
export interface Pack<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType>
  extends Entry<Input, Output> {
  runs: "steps";
  steps: Array<{
    as: string;
    tool: Tool;
    /** `earlier` holds the answers of the steps before it. */
    input(input: z.output<Input>, earlier: Record<string, Record<string, unknown>>): object;
  }>;
}

export type Tool = CpuTool | SourcedTool | OwnProductTool | Pack;

/** How long a pack may take, unless it says. */
export const PACK_MS = 60_000;

export const isCpuTool = (tool: Tool): tool is CpuTool => tool.runs === "inline" || tool.runs === "pool";
export const isWalletBound = (tool: Tool) => "walletBound" in tool;
export const isCostly = (tool: Tool): boolean =>
  tool.isCostly ??
  tool.usesModel ??
  (tool.runs === "steps" && tool.steps.some((step) => isCostly(step.tool)));

export function cpuTool<Input extends z.ZodObject, Output extends z.ZodType>(
  tool: CpuTool<Input, Output>,
): Tool {
  return tool;
}

export function sourcedTool<Input extends z.ZodObject, Output extends z.ZodType, Needed extends Needs>(
  tool: Omit<SourcedTool<Input, Output, Needed>, "runs">,
): Tool {
  return { ...tool, runs: "sources" };
}

export function ownProductTool<Input extends z.ZodObject, Output extends z.ZodType, Needed extends Needs>(
  tool: Omit<OwnProductTool<Input, Output, Needed>, "runs">,
): Tool {
  return { ...tool, runs: "own" };
}
