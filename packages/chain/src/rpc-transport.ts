import { Pool } from "undici";
import { custom, RpcRequestError } from "viem";

const TIMEOUT_MS = 5_000;

/**
 * JSON-RPC over a connection pool. viem's own transport goes through fetch, which costs several times the CPU,
 * and puts the node's URL, key and all, into its errors. It never retries: callers decide what a failure means.
 */
export function rpcTransport(rpcUrl: string) {
  const { origin, pathname, search, username, password } = new URL(rpcUrl);
  const pool = new Pool(origin, {
    connectTimeout: TIMEOUT_MS,
    headersTimeout: TIMEOUT_MS,
    bodyTimeout: TIMEOUT_MS,
  });
  const headers = {
    "content-type": "application/json",
    ...(username && { authorization: `Basic ${btoa(decodeURIComponent(`${username}:${password}`))}` }),
  };

  async function request({ method, params }: { method: string; params?: unknown }) {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const reply = await pool.request({ method: "POST", path: pathname + search, headers, body });
    const { result, error } = (await reply.body.json()) as {
      result?: unknown;
      error?: { code: number; message: string };
    };
    if (error) throw new RpcRequestError({ body: { method }, error, url: origin });
    if (result === undefined) throw new Error(`The node answered ${reply.statusCode} with no result.`);
    return result;
  }

  return custom({ request }, { retryCount: 0 });
}
