// Every rail beside the main one. docs/rails.md says what each has been tested against.

interface Row {
  label: string;
  /** CAIP-2 */
  network: string;
  asset: string;
  symbol: "USDC" | "USDG" | "USDC.e";
  decimals: 6 | 7;
  /** Blocks that must hold a transfer before it counts. Chains with instant finality need one. */
  confirmations: number;
  /** It has met only a simulator, so real money uses it only when it is named. */
  isSimulatedOnly?: true;
}

export interface EvmRow extends Row {
  kind: "evm";
  /** What x402 v1 calls it. A client of that version refuses a quote that names a network it does not know. */
  legacyName?: string;
  /** The token's EIP-712 domain. */
  domain: { name: string; version: string };
  /** The usual limits of Awning's facilitator, in the chain's own coin. */
  gas: { maxFeeGwei: number; perDay: number };
  /** It runs Arbitrum Nitro, which counts the L1 data fee as gas. */
  dataCostsGas?: true;
}

export type RailRow = EvmRow | (Row & { kind: "solana" | "stellar" | "algorand" | "tempo" });

const IN_ETHER = { maxFeeGwei: 20, perDay: 0.5 };

function evm(label: string, chainId: number, asset: string, rest: Partial<EvmRow> = {}): EvmRow {
  const usual = { symbol: "USDC", decimals: 6, confirmations: 1, gas: IN_ETHER } as const;
  const domain = { name: "USD Coin", version: "2" };
  return { kind: "evm", label, network: `eip155:${chainId}`, asset, domain, ...usual, ...rest };
}

const NAMED_USDC = { name: "USDC", version: "2" };

export const RAIL_TABLE = {
  polygon: evm("Polygon", 137, "0x3c499c542cEF5E3811e1192ce70d8cC03d5c3359", {
    legacyName: "polygon",
    confirmations: 3,
    gas: { maxFeeGwei: 2_000, perDay: 500 },
  }),
  arbitrum: evm("Arbitrum One", 42161, "0xaf88d065e77c8cC2239327C5EDb3A432268e5831", { dataCostsGas: true }),
  optimism: evm("Optimism", 10, "0x0b2C639c533813f4Aa9D7837CAf62653d097Ff85"),
  avalanche: evm("Avalanche", 43114, "0xB97EF9Ef8734C71904D8002F8b6Bc66Dd9c48a6E", {
    legacyName: "avalanche",
    gas: { maxFeeGwei: 100, perDay: 10 },
  }),
  sei: evm("Sei", 1329, "0xe15fC38F6D8c56aF07bbCBe3BAf5708A2Bf42392", {
    legacyName: "sei",
    domain: NAMED_USDC,
    gas: { maxFeeGwei: 500, perDay: 500 },
  }),
  celo: evm("Celo", 42220, "0xcebA9300f2b948710d2653dD7B07f33A8B32118C", {
    domain: NAMED_USDC,
    gas: { maxFeeGwei: 1_000, perDay: 500 },
  }),
  monad: evm("Monad", 143, "0x754704Bc059F8C67012fEd69BC8A327a5aafb603", {
    domain: NAMED_USDC,
    confirmations: 3,
    gas: { maxFeeGwei: 1_000, perDay: 2_000 },
  }),
  robinhood: evm("Robinhood Chain", 4663, "0x5fc5360D0400a0Fd4f2af552ADD042D716F1d168", {
    symbol: "USDG",
    domain: { name: "Global Dollar", version: "1" },
    dataCostsGas: true,
  }),
  solana: {
    kind: "solana",
    label: "Solana",
    network: "solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp",
    asset: "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v",
    symbol: "USDC",
    decimals: 6,
    confirmations: 1,
  },
  stellar: {
    kind: "stellar",
    label: "Stellar",
    network: "stellar:pubnet",
    asset: "CCW67TSZV3SSS2HXMBQ5JFGCKJNXKZM7UQUWUZPUTHXSTZLEO7SJMI75",
    symbol: "USDC",
    decimals: 7,
    confirmations: 1,
    isSimulatedOnly: true,
  },
  algorand: {
    kind: "algorand",
    label: "Algorand",
    network: "algorand:wGHE2Pwdvd7S12BL5FaOP20EGYesN73k",
    asset: "31566704",
    symbol: "USDC",
    decimals: 6,
    confirmations: 1,
    isSimulatedOnly: true,
  },
  tempo: {
    kind: "tempo",
    label: "Tempo",
    network: "eip155:4217",
    asset: "0x20C000000000000000000000b9537d11c60E8b50",
    symbol: "USDC.e",
    decimals: 6,
    confirmations: 1,
    isSimulatedOnly: true,
  },
} satisfies Record<string, RailRow>;

export type RailName = keyof typeof RAIL_TABLE;
export const RAIL_NAMES = Object.keys(RAIL_TABLE) as RailName[];
/** The main rail's name in settings, whether it is Base or Base Sepolia. */
export const MAIN_RAIL = "base";

/** What the sandbox's nodes call themselves. They otherwise pass for their main networks. */
export const SIMULATOR = "awning-sandbox";

/** Such as "USDG on Robinhood Chain". */
export function moneyOn(network: string): string {
  const row = Object.values(RAIL_TABLE).find((one) => one.network === network);
  return row
    ? `${row.symbol} on ${row.label}`
    : `USDC on ${network === "eip155:84532" ? "Base Sepolia" : "Base"}`;
}
