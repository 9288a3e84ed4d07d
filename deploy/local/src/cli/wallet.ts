import { chainSettings, RAILS, type Rail } from "@awning/chain";
import { generatePrivateKey, type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { Failure } from "./failure.ts";
import { keepIfNew, readIfThere } from "./files.ts";
import { parseSettings } from "./input.ts";
import type { Target } from "./target.ts";

/** The one network and token on which the wallet pays. It is the user's choice, never a 402's. */
export function walletRail(): Rail {
  return RAILS[parseSettings({ AWNING_NETWORK: chainSettings.AWNING_NETWORK }).AWNING_NETWORK];
}

/** False if there is one already. */
export function makeWallet({ walletFile }: Target): boolean {
  const privateKey = generatePrivateKey();
  const { address } = privateKeyToAccount(privateKey);
  return keepIfNew(walletFile, `${JSON.stringify({ address, privateKey }, null, 2)}\n`);
}

export function loadWallet({ walletFile, stack }: Target): PrivateKeyAccount {
  const text = readIfThere(walletFile);
  if (text === undefined) {
    const advice = stack ? "`awning wallet fund` makes one with play money" : "`awning wallet new` makes one";
    throw new Failure("usage", { error: "no_wallet", message: `You have no wallet yet. ${advice}.` });
  }
  try {
    return privateKeyToAccount(JSON.parse(text).privateKey);
  } catch {
    // The cause would quote the key.
    const message = `${walletFile} holds no valid privateKey. Restore it from a copy, or move it away.`;
    throw new Failure("failed", { error: "wallet_unreadable", message });
  }
}
