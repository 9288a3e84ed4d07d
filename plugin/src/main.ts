import { PassThrough } from "node:stream";
import { createApiClient, createToolbox, payByProposal, readApiUrl } from "@awning/agent-tools";
import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";

const apiUrl = process.env.AWNING_API_URL || "https://api.awning.sh";
const toolbox = createToolbox({ paying: payByProposal, onBug: console.error });

// PayBox adds the plugin key to these requests on their way out. The plugin never holds it.
const connect = () => createApiClient({ apiUrl: readApiUrl(apiUrl), fetch });

// The SDK drops a call in flight when its input ends. This way the call is answered, and the process ends after it.
const input = process.stdin.pipe(new PassThrough(), { end: false });

serveStdio(
  () => {
    const server = new Server(toolbox.serverInfo, toolbox.serverOptions);
    server.setRequestHandler("tools/list", toolbox.list);
    server.setRequestHandler("tools/call", ({ params }) => toolbox.call(params, connect));
    return server;
  },
  { transport: new StdioServerTransport(input) },
);
