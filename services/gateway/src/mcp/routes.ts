import type { Api } from "../api.ts";
import type { Parts } from "../parts.ts";
import type { McpEndpoint } from "./endpoint.ts";

/** The MCP server is loaded by its first request, so that it adds nothing to the gateway's start. */
export function mcpRoutes({ app }: Api, parts: Parts): void {
  let endpoint: Promise<McpEndpoint> | undefined;

  app.all("/mcp", async (c) => {
    endpoint ??= import("./endpoint.ts").then(({ createMcpEndpoint }) => createMcpEndpoint(app, parts));
    return (await endpoint)(c);
  });
}
