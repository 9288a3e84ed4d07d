import type { LocalAccount } from "viem";
import { z } from "zod";
import { startBroker } from "./broker.ts";
import { type Approve, payProposal } from "./pay.ts";
import { readProposal } from "./proposal.ts";
import { runOperation, type Sandbox } from "./sandbox.ts";

export { BUILT_PLUGIN, runOperation } from "./sandbox.ts";

const ToolList = z.object({ tools: z.array(z.looseObject({ name: z.string(), description: z.string() })) });

const ToolResult = z.object({
  content: z.array(z.object({ type: z.literal("text"), text: z.string() })).max(128),
  structuredContent: z.record(z.string(), z.unknown()).optional(),
  isError: z.boolean().optional(),
});

/** A stand-in for PayBox: it runs a plugin by PayBox's published rules, and pays from a local wallet. */
export function createPayBox({
  stack: { gateway, pluginKey },
  account,
  approve,
  sandbox,
}: {
  stack: { gateway: string; pluginKey: string };
  account: LocalAccount;
  approve: Approve;
  sandbox?: Omit<Sandbox, "variables">;
}) {
  async function operate(operation: Parameters<typeof runOperation>[1]) {
    using broker = await startBroker(gateway, { "x-awning-plugin-key": pluginKey });
    const result = await runOperation({ ...sandbox, variables: { AWNING_API_URL: broker.url } }, operation);
    if (JSON.stringify(result).includes(pluginKey))
      throw new Error("The output is withheld: it holds the secret.");
    return result;
  }

  return {
    listTools: async () => ToolList.parse(await operate({ method: "tools/list" })).tools,

    /** `response` is the paid request's, when the tool made a proposal and the user approved it. */
    async usePlugin(name: string, input: object = {}) {
      const result = ToolResult.parse(
        await operate({ method: "tools/call", params: { name, arguments: input } }),
      );
      const proposal = readProposal(result, gateway);
      return { result, proposal, response: proposal && (await payProposal(proposal, { account, approve })) };
    },
  };
}
