import { spawn } from "node:child_process";
import { join } from "node:path";
import { z } from "zod";
import { REPO_ROOT } from "../processes/environment.ts";

export const BUILT_PLUGIN = join(REPO_ROOT, "plugin/dist/plugin.mjs");

/** For one operation, start-up included. */
const BUDGET_MS = 10_000;
const MAX_BYTES = { stdout: 256 * 1024, stderr: 16 * 1024 };
const REQUEST_ID = 2;

const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": { name: "paybox-stand-in", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};

const Message = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.unknown().optional(),
  result: z.looseObject({ resultType: z.literal("complete") }).optional(),
  error: z.object({ message: z.string() }).optional(),
});

export interface Sandbox {
  /** The bundle; Awning's own unless given. */
  plugin?: string;
  /** The program that runs it; this Node unless given. */
  node?: string;
  variables?: Record<string, string>;
  budgetMs?: number;
}

/** One operation as PayBox runs it: a new process with a bare environment, one request, and no `initialize`. */
export async function runOperation(
  { plugin = BUILT_PLUGIN, node = process.execPath, variables, budgetMs = BUDGET_MS }: Sandbox,
  { method, params }: { method: "tools/list" | "tools/call"; params?: object },
): Promise<Record<string, unknown>> {
  const { HOME, PATH } = process.env;
  const child = spawn(node, [plugin], {
    env: { HOME, PATH, NODE_ENV: "production", NO_COLOR: "1", ...variables },
  });
  const { promise, resolve, reject } = Promise.withResolvers<Record<string, unknown>>();
  const fail = (problem: string) => reject(new Error(`The plugin ${problem}.`));
  const timer = setTimeout(fail, budgetMs, `did not answer within ${budgetMs / 1000} s`);

  for (const name of ["stdout", "stderr"] as const) {
    let size = 0;
    child[name].setEncoding("utf8").on("data", (text: string) => {
      size += Buffer.byteLength(text);
      if (size > MAX_BYTES[name]) fail(`wrote more than ${MAX_BYTES[name] / 1024} KiB to ${name}`);
    });
  }

  let unfinished = "";
  child.stdout.on("data", (text: string) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    try {
      for (const { id, result, error } of lines.map((line) => Message.parse(JSON.parse(line)))) {
        if (id !== REQUEST_ID) continue;
        if (result) resolve(result);
        else fail(`refused the request (${error?.message})`);
      }
    } catch {
      fail("wrote something other than a complete JSON-RPC result to stdout");
    }
  });
  child.on("error", reject).on("close", (code) => fail(`ended with code ${code} before it answered`));
  // A plugin that ends without reading its input is reported by `close`.
  child.stdin.on("error", () => {});
  child.stdin.write(
    `${JSON.stringify({ jsonrpc: "2.0", id: REQUEST_ID, method, params: { ...params, _meta: ENVELOPE } })}\n`,
  );

  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    child.kill("SIGKILL");
  }
}
