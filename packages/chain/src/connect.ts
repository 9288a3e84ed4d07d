import { createPublicClient, type PublicClient } from "viem";
import { z } from "zod";
import { RAILS, type Rail } from "./rails.ts";
import { rpcTransport } from "./rpc-transport.ts";

export const chainSettings = {
  AWNING_NETWORK: z.enum(Object.keys(RAILS) as [keyof typeof RAILS]).default("eip155:8453"),
  AWNING_RPC_URL: z.url({ protocol: /^https?$/ }),
  /** Blocks that must hold a transfer, its own included, before it counts. */
  AWNING_CONFIRMATIONS: z.coerce.number().int().min(1).default(1),
  /** The widest range of blocks that the RPC node allows in one eth_getLogs. */
  AWNING_LOG_RANGE: z.coerce.number().int().min(1).default(1_000),
};

export interface Chain {
  rail: Rail;
  client: PublicClient;
  confirmations: number;
  logRange: number;
}

export function connectChain(settings: z.output<z.ZodObject<typeof chainSettings>>): Chain {
  return {
    rail: RAILS[settings.AWNING_NETWORK],
    client: createPublicClient({
      transport: rpcTransport(settings.AWNING_RPC_URL),
      cacheTime: 0,
      // A payer's contract could otherwise make this process fetch any URL.
      ccipRead: false,
    }),
    confirmations: settings.AWNING_CONFIRMATIONS,
    logRange: settings.AWNING_LOG_RANGE,
  };
}
