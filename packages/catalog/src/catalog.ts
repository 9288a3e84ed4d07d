import { Refusal } from "@awning/contracts";
import type { Product, Sale, Work } from "@awning/payments";
import { deadlineIn, newId } from "@awning/runtime";
import { priceOf, routeOf } from "./describe.ts";
import { createFreeTally } from "./free-tally.ts";
import { createHealth } from "./health.ts";
import { maxBytesOf, readInput, requestOf, type Sent, sentAsJson } from "./input.ts";
import { type Origins, pageUrlOf, quoteFor } from "./listing.ts";
import { oncePer } from "./once.ts";
import { createPool } from "./pool/pool.ts";
import { type CallItem, createToolProduct, workFor } from "./product.ts";
import { createRunner, type Runnable, requireRunnable } from "./runner.ts";
import type { CatalogSettings } from "./settings.ts";
import { createSources } from "./sources.ts";
import {
  type Call,
  type Host,
  isWalletBound,
  type OwnProductTool,
  type Tool,
  type ToolItem,
  type UrlSettings,
} from "./tool.ts";

export type Catalog = ReturnType<typeof createCatalog>;
type Header = (name: string) => string | undefined;
/** What is known of a request beside its input. Each is asked only if it is needed. */
interface Asker {
  header?: Header;
  network?(): string;
}

/** The entries, as one gateway lists, sells and runs them. Nothing starts or connects until it is used. */
export function createCatalog(
  parts: Host<CatalogSettings & UrlSettings> & {
    tools: Tool[];
    links: Origins;
    payTo: string;
    poolProgram: URL;
  },
) {
  const { tools, db, chain, log, settings, links, payTo } = parts;
  const bySlug = new Map(tools.map((tool) => [tool.slug, tool]));
  const sources = createSources({ db, chain, log, settings });
  const health = createHealth({ sources, log, settings });
  const pool = createPool({ program: parts.poolProgram, settings });
  const { prepare } = createRunner({ pool, sources, health });
  const product = createToolProduct(db);
  const freeTally = createFreeTally({ db, log });
  const quoteOf = oncePer((tool: Tool) => quoteFor(tool, { links, payTo }));
  const urlOf = oncePer((tool: Tool) => links.api + routeOf(tool));
  const productOf = oncePer((tool: OwnProductTool) => tool.product(parts));

  function requireTool(slug: string): Tool {
    const tool = bySlug.get(slug);
    if (tool) return tool;
    throw new Refusal(
      "tool_not_found",
      "There is no such tool. Find one with GET /api/find?q=<task>, `catalog.find` on /mcp, or `awning tools <task>`.",
    );
  }

  async function listed(): Promise<Tool[]> {
    const refusals = await Promise.all(tools.map(health.refusalFor));
    return tools.filter((_, index) => !refusals[index]);
  }

  async function unlisted() {
    const refusals = await Promise.all(tools.map(health.refusalFor));
    return tools.flatMap(({ slug }, index) => {
      const refusal = refusals[index];
      return refusal ? { slug, missing: (refusal.details.missing ?? []) as string[] } : [];
    });
  }

  /** A probe with no valid input is quoted the least. */
  function meteredQuote(tool: OwnProductTool, ceiling: () => bigint | undefined, paying: boolean) {
    try {
      const amount = ceiling() ?? 0n;
      return amount > priceOf(tool) ? quoteFor(tool, { links, payTo, amount }) : quoteOf(tool);
    } catch (error) {
      if (paying || !(error instanceof Refusal)) throw error;
      return quoteOf(tool);
    }
  }

  async function ownSale(
    tool: OwnProductTool,
    sent: Sent,
    { header = () => undefined }: Asker,
  ): Promise<Sale<ToolItem<Record<string, unknown>>>> {
    const connecting = sources.connect(tool.needs);
    // Earlier buyers are owed their answers even while a source is missing, so only `price` insists on them.
    const rest = await connecting.then(
      (clients) => tool.sale?.({ clients, header }),
      () => undefined,
    );
    const input = oncePer(() => readInput(tool, sent)).bind(null, sent);
    const watched = (work: Work | undefined): Work | undefined =>
      work && { ...work, run: (call) => health.watch(tool, work.run(call), call) };
    return {
      ...rest,
      product: productOf(tool),
      url: urlOf(tool),
      request: requestOf(tool, sent),
      workFor: (item) => watched(rest?.workFor?.(item)),
      async price({ paying }) {
        await health.requireListed(tool);
        const clients = await connecting;
        const quote = tool.ceiling
          ? meteredQuote(tool, () => tool.ceiling?.(input(), clients), paying)
          : quoteOf(tool);
        return { quote, item: () => ({ slug: tool.slug, input: input() }) };
      },
    };
  }

  function plainSale(tool: Runnable, sent: Sent, { network }: Asker): Sale<CallItem> {
    return {
      product,
      url: urlOf(tool),
      request: requestOf(tool, sent),
      workFor,
      async price() {
        await health.requireListed(tool);
        return { quote: quoteOf(tool), item: () => ({ slug: tool.slug, run: prepare(tool, sent, network) }) };
      },
    };
  }

  /** One call, for whoever sells it under another payment. It refuses bad input at once. */
  function prepareCall(tool: Tool, input: unknown) {
    const sent = sentAsJson(input);
    if (Buffer.byteLength(sent.body) > maxBytesOf(tool))
      throw new Refusal("body_too_large", `${tool.slug} takes at most ${maxBytesOf(tool) / 1024} KiB.`);
    return prepare(requireRunnable(tool), sent);
  }

  return {
    tools,
    sources,
    requireTool,
    /** The tools that can be sold now. */
    listed,
    /** The others, each with what it lacks. One that lacks nothing is paused. */
    unlisted,
    requireListed: health.requireListed,
    quoteOf,
    pageUrlOf: (tool: Tool) => pageUrlOf(links, tool),
    /** With `workFor`, it keeps the JSON text of any run, and delivers it. */
    product,
    workFor,
    prepareCall,
    countFreeCall: freeTally.count,
    close: () => Promise.all([pool.close(), freeTally.flush()]),

    saleOf: (tool: Tool, sent: Sent, asker: Asker = {}): Sale | Promise<Sale> =>
      tool.runs === "own" ? ownSale(tool, sent, asker) : plainSale(tool, sent, asker),

    /** The product of a payment in the ledger, if it is a tool's. */
    productNamed: (name: string): Product | undefined =>
      [product, ...tools.flatMap((tool) => (tool.runs === "own" ? productOf(tool) : []))].find(
        (each) => each.name === name,
      ),

    /** Runs a tool with no payment, and gives its answer as JSON text. */
    async run(tool: Tool, input: unknown, call: Partial<Call> = {}): Promise<string> {
      if (isWalletBound(tool) && !call.payer)
        throw new Refusal(
          "wallet_signature_required",
          `${tool.slug} knows its caller by the wallet that pays for it.`,
        );
      await health.requireListed(tool);
      const { ms, run } = prepareCall(tool, input);
      return run({ paymentId: newId("pay"), payer: "", deadline: deadlineIn(ms), ...call });
    },
  };
}
