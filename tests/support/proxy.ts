import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/**
 * Decides one request. It returns the reply, or undefined to pass the request on untouched.
 * `forward` asks the real server; `drop` cuts the connection.
 */
export type ProxyRule = (request: {
  path: string;
  // biome-ignore lint/suspicious/noExplicitAny: any JSON
  json: any;
  // biome-ignore lint/suspicious/noExplicitAny: any JSON
  forward(json?: unknown): Promise<{ status: number; json: any }>;
  drop(): void;
}) => unknown;

/** A JSON server on loopback that stands between Awning and a real facilitator or RPC node. */
export async function startProxy() {
  const server = createServer(async (request, response) => {
    const drop = () => void request.socket.destroy();
    try {
      const body = await text(request);
      const json = body ? JSON.parse(body) : undefined;
      const path = request.url ?? "/";
      const forward = async (sent = json) => {
        const headers = { "content-type": "application/json" };
        const reply = await fetch(proxy.target + path, {
          method: request.method,
          headers,
          body: JSON.stringify(sent),
        });
        return { status: reply.status, json: await reply.json() };
      };
      const ruled = await proxy.rule?.({ path, json, forward, drop });
      if (request.socket.destroyed && ruled === undefined) return;
      const reply = ruled ?? (await forward());
      response
        .writeHead(reply.status ?? 200, { "content-type": "application/json" })
        .end(JSON.stringify(reply.json));
    } catch {
      drop();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const proxy = {
    url: `http://127.0.0.1:${server.address().port}`,
    target: "",
    rule: undefined as ProxyRule | undefined,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return proxy;
}
