import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { loopbackUrl } from "../processes/probe.ts";

/** The plugin's way out: it leads to one host, and adds the secret header that the plugin never sees. */
export async function startBroker(origin: string, secretHeader: Record<string, string>) {
  const { host, hostname, port } = new URL(origin);
  const server = createServer((incoming, outgoing) => {
    const { method, url: path } = incoming;
    const headers = { ...incoming.headers, host, ...secretHeader };
    const onward = request({ hostname, port, method, path, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: loopbackUrl((server.address() as AddressInfo).port),
    [Symbol.dispose]() {
      server.close().closeAllConnections();
    },
  };
}
