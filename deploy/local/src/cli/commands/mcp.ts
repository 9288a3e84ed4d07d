import { dirname, join } from "node:path";
import { serveBuyer } from "@awning/buyer/stdio";
import { addressSettings, literalAddress, portOf } from "@awning/runtime/addresses";
import { z } from "zod";
import { parseOptions, parseSettings, SpendingLimit } from "../input.ts";
import { findTarget, isLoopback } from "../target.ts";

const Options = z.object({ pay: z.boolean().optional(), maxCall: SpendingLimit, maxDay: SpendingLimit });

export async function mcp(options: object): Promise<void> {
  const { pay, maxCall: perCall, maxDay: perDay } = parseOptions(Options, options);
  const target = findTarget();
  if (!pay) return serveBuyer({ apiUrl: target.api });

  const { loadWallet, walletRail } = await import("../wallet.ts");
  const api = new URL(target.api);
  const addresses = parseSettings(addressSettings);
  // An Awning on this machine sells its own tools and offers there.
  if (isLoopback(api)) {
    const own = `${literalAddress(api.hostname)}:${portOf(api)}`;
    addresses.AWNING_ALLOWED_PRIVATE_ADDRESSES.push(
      ...addressSettings.AWNING_ALLOWED_PRIVATE_ADDRESSES.parse(own),
    );
  }
  serveBuyer({
    apiUrl: target.api,
    paying: {
      signer: { account: await loadWallet(target), rail: walletRail() },
      budget: { perCall, perDay },
      // Beside the wallet, so that it is one budget whichever Awning is searched.
      budgetFile: join(dirname(target.walletFile), "budget.sqlite"),
      addresses,
      mayPay: (url) => isLoopback(url) === isLoopback(api),
    },
  });
}
