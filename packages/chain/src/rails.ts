import type { Address } from "viem";

/** A stablecoin on a network. */
export interface Rail {
  /** CAIP-2 */
  network: `eip155:${number}`;
  /** What x402 v1 calls the network. */
  legacyName: string | undefined;
  chainId: number;
  asset: Address;
  /** The token's EIP-712 domain. No signature verifies unless both are exact. */
  domain: { name: string; version: string };
  /** Arbitrum Nitro: what it costs to post a transaction to Ethereum is taken from its gas limit. */
  dataCostsGas?: true | undefined;
}

export const RAILS = {
  "eip155:8453": {
    network: "eip155:8453",
    legacyName: "base",
    chainId: 8453,
    asset: "0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913",
    domain: { name: "USD Coin", version: "2" },
  },
  "eip155:84532": {
    network: "eip155:84532",
    legacyName: "base-sepolia",
    chainId: 84532,
    asset: "0x036CbD53842c5426634e7929541eC2318f3dCF7e",
    domain: { name: "USDC", version: "2" },
  },
} as const satisfies Record<string, Rail>;

export const BASE: Rail = RAILS["eip155:8453"];

/** The same address on every network. */
export const MULTICALL3: Address = "0xcA11bde05977b3631167028862bE2a173976CA11";
