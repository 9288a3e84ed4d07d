import { BaseError, createPublicClient, custom, type PublicClient } from "viem";
import { z } from "zod";
import { RAILS, type Rail } from "./rails.ts";
import { rpcTransport } from "./rpc-transport.ts";

export const chainSettings = {
  /** Base, or Base Sepolia. The RPC node must be on the same chain. */
  AWNING_NETWORK: z.enum(Object.keys(RAILS) as [keyof typeof RAILS]).default("eip155:8453"),
  /** A JSON-RPC node. */
  AWNING_RPC_URL: z.url({ protocol: /^https?$/ }),
  /** Blocks that must hold a transfer, its own included, before it counts. */
  AWNING_CONFIRMATIONS: z.coerce.number().int().min(1).default(1),
  /** The range of blocks in one eth_getLogs. Where the node allows fewer, a payment is sought in smaller parts. */
  AWNING_LOG_RANGE: z.coerce.number().int().min(1).default(500),
};

export interface Chain {
  rail: Rail;
  client: PublicClient;
  confirmations: number;
  logRange: number;
}

export type ChainSettings = z.output<z.ZodObject<typeof chainSettings>>;

function connectNode({ AWNING_RPC_URL, AWNING_NETWORK }: ChainSettings, rail: Rail) {
  const [setting, wanted] =
    rail.network === AWNING_NETWORK
      ? ["AWNING_RPC_URL", "AWNING_NETWORK"]
      : ["AWNING_RAIL_RPC_URLS", "its rail"];
  const request = rpcTransport(AWNING_RPC_URL)({}).config.request as (call: {
    method: string;
  }) => Promise<unknown>;

  async function findWrongChain(): Promise<string | undefined> {
    const network = `eip155:${Number(await request({ method: "eth_chainId" }))}`;
    if (network === rail.network) return undefined;
    return `Setting ${setting}: its node is on ${network}, but ${wanted} is ${rail.network}`;
  }
  return { setting, request, findWrongChain };
}

/** Stops the start on a wrong node, as on a wrong setting. One that is away passes, and is checked when it is back. */
export async function checkNode(
  settings: ChainSettings & { AWNING_MONEY: string },
  rail: Rail = RAILS[settings.AWNING_NETWORK],
): Promise<void> {
  const { setting, request, findWrongChain } = connectNode(settings, rail);
  async function findSimulator() {
    if (settings.AWNING_MONEY !== "real") return undefined;
    const isSimulator = /^(anvil|hardhat|ganache)/i.test(
      `${await request({ method: "web3_clientVersion" })}`,
    );
    return isSimulator ? `Setting ${setting}: is a simulated chain, which real money refuses` : undefined;
  }
  const found = await Promise.all(
    [findWrongChain(), findSimulator()].map((check) => check.catch(() => undefined)),
  );
  const faults = found.filter((fault) => fault !== undefined);
  if (faults.length > 0) {
    for (const fault of faults) console.error(fault);
    process.exit(78);
  }
}

/** Asks nothing else of a node until it has shown that it is on the right chain. */
function checkedTransport(settings: ChainSettings, rail: Rail) {
  const node = connectNode(settings, rail);
  let checked: Promise<void> | undefined;

  async function check() {
    const fault = await node.findWrongChain();
    if (fault) throw new Error(fault);
  }

  async function request(call: { method: string }) {
    if (call.method !== "eth_chainId") {
      checked ??= check().catch((error: unknown) => {
        checked = undefined;
        throw error;
      });
      await checked;
    }
    return node.request(call);
  }
  return custom({ request }, { retryCount: 0 });
}

export function connectChain(settings: ChainSettings, rail: Rail = RAILS[settings.AWNING_NETWORK]): Chain {
  return {
    rail,
    client: createPublicClient({
      transport: checkedTransport(settings, rail),
      cacheTime: 0,
      // A payer's contract could otherwise make this process fetch any URL.
      ccipRead: false,
    }),
    confirmations: settings.AWNING_CONFIRMATIONS,
    logRange: settings.AWNING_LOG_RANGE,
  };
}

/** Whether a call ran and failed, as opposed to the node's not running it. */
export function isFailedExecution(error: unknown): boolean {
  return error instanceof BaseError && /revert|out ?of ?gas/i.test(error.details);
}
