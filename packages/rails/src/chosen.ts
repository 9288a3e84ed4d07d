// Which rails a deployment uses. It loads no rail's library, so every service can ask.
import type { Rail } from "@awning/chain";
import { moneySettings, pairsSetting, refuseToStart, urlSetting } from "@awning/runtime";
import type { Address } from "viem";
import { z } from "zod";
import { type EvmRow, MAIN_RAIL, RAIL_NAMES, RAIL_TABLE, type RailName, type RailRow } from "./table.ts";

export * from "./table.ts";

/** `polygon=…,solana=…` */
export const byRail = <Value extends z.ZodType<unknown, string>>(value: Value) =>
  pairsSetting(z.enum([MAIN_RAIL, ...RAIL_NAMES]), value);

export const railChoiceSettings = {
  ...moneySettings,
  /** The rails, by name, with commas between. Base is always one. `all` is each that has a node in AWNING_RAIL_RPC_URLS. */
  AWNING_RAILS: z
    .string()
    .transform((list) =>
      list
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    )
    .pipe(
      z.array(
        z.enum(
          ["all", MAIN_RAIL, ...RAIL_NAMES],
          `must be all, or some of ${MAIN_RAIL}, ${RAIL_NAMES.join(", ")}`,
        ),
      ),
    )
    .prefault(MAIN_RAIL),
  /** A node for each rail but Base, as `polygon=https://…,solana=https://…`. */
  AWNING_RAIL_RPC_URLS: byRail(urlSetting),
  /** Blocks that must hold a transfer on an EVM rail or Solana, as `polygon=5`, in place of the rail's usual number. */
  AWNING_RAIL_CONFIRMATIONS: byRail(z.string().transform(Number).pipe(z.int().min(1))),
};
export type RailChoice = z.output<z.ZodObject<typeof railChoiceSettings>>;

export type ChosenRail<Row extends RailRow = RailRow> = Row & { name: RailName; rpcUrl: string };

/** The rails beside the main one. One that is named and has no node stops the start. */
export function chooseRails(settings: RailChoice): ChosenRail[] {
  const { AWNING_RAILS: wanted, AWNING_RAIL_RPC_URLS: urls, AWNING_MONEY: money } = settings;
  return RAIL_NAMES.flatMap((name) => {
    const row: RailRow = RAIL_TABLE[name];
    const rpcUrl = urls[name];
    const comesWithAll = rpcUrl && !(row.isSimulatedOnly && money === "real");
    if (!wanted.includes(name) && !(wanted.includes("all") && comesWithAll)) return [];
    if (!rpcUrl) return refuseToStart([`Setting AWNING_RAIL_RPC_URLS: has no node for ${name}`]);
    // Every row is a network on which money is real, unless its node is a local one.
    if (money === "test") return refuseToStart([`Setting AWNING_RAILS: ${name} has no test network here`]);
    return {
      ...row,
      name,
      rpcUrl,
      confirmations: settings.AWNING_RAIL_CONFIRMATIONS[name] ?? row.confirmations,
    };
  });
}

export function evmRailOf({ network, legacyName, asset, domain, dataCostsGas }: EvmRow): Rail {
  const chainId = Number(network.split(":")[1]);
  return { network: `eip155:${chainId}`, legacyName, chainId, asset: asset as Address, domain, dataCostsGas };
}
