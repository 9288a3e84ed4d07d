import { chainSettings, connectChain, TOKEN_ABI } from "@awning/chain";
import { ATOMIC_PER_CENT, ATOMIC_PER_DOLLAR, formatUsd, numberUsd, usdAmount } from "@awning/contracts";
import type { Address, BaseError } from "viem";
import { z } from "zod";
import { fundUsdc } from "../../chain/wallets.ts";
import { Failure } from "../failure.ts";
import { parseOptions, parseSettings } from "../input.ts";
import { columns, type Report } from "../output.ts";
import { findTarget, type Target } from "../target.ts";
import { loadWallet, makeWallet, walletRail } from "../wallet.ts";

const Funding = z.object({ usd: usdAmount({ min: ATOMIC_PER_CENT, max: 1_000_000n * ATOMIC_PER_DOLLAR }) });

/** Undefined when no node is known. */
async function balanceOf({ stack }: Target, address: Address): Promise<bigint | undefined> {
  const settings = parseSettings({
    ...chainSettings,
    AWNING_RPC_URL: chainSettings.AWNING_RPC_URL.optional(),
  });
  const url = stack?.rpcUrl ?? settings.AWNING_RPC_URL;
  if (!url) return undefined;
  const { client, rail } = connectChain({ ...settings, AWNING_RPC_URL: url });
  return client
    .readContract({ address: rail.asset, abi: TOKEN_ABI, functionName: "balanceOf", args: [address] })
    .catch(({ shortMessage }: BaseError) => {
      // The long message holds the node's URL, which often holds a key.
      const message = `Could not read the balance of ${address} from the node: ${shortMessage}`;
      throw new Failure("failed", { error: "unreachable", message });
    });
}

export async function showWallet(target = findTarget()): Promise<Report> {
  const { address } = await loadWallet(target);
  const { network, legacyName = network } = walletRail();
  const balance = await balanceOf(target, address);
  const isPlay = Boolean(target.stack);
  const amounts =
    balance === undefined ? {} : { balanceUsd: numberUsd(balance), balanceAtomic: `${balance}` };
  return {
    json: { address, network, playMoney: isPlay, ...amounts, file: target.walletFile },
    lines: columns([
      ["Address", address],
      ["Network", isPlay ? "the local chain; never send real money here" : legacyName],
      ["Balance", balance === undefined ? "unknown: set AWNING_RPC_URL" : `${formatUsd(balance)} in USDC`],
      ["Key", `${target.walletFile}${isPlay ? "" : " (keep a copy: there is no other)"}`],
    ]),
  };
}

export async function newWallet(): Promise<Report> {
  const target = findTarget();
  if (await makeWallet(target)) return showWallet(target);
  const message = `You have a wallet already, in ${target.walletFile}. It is never replaced; move it away first.`;
  throw new Failure("refused", { error: "wallet_exists", message });
}

export async function fundWallet(typedUsd: string): Promise<Report> {
  const { usd } = parseOptions(Funding, { usd: typedUsd });
  const target = findTarget();
  if (!target.stack) {
    const message = `Only a local stack has play money. For ${target.api}, send USDC to the address in \`awning wallet\`.`;
    throw new Failure("refused", { error: "not_local", message });
  }
  await makeWallet(target);
  await fundUsdc(target.stack, (await loadWallet(target)).address, usd);
  return showWallet(target);
}
