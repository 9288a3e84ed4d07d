import { chainSettings, RAILS, type Rail } from "@awning/chain";
import type { Keystore } from "ox";
import { type Address, createWalletClient, getAddress, type Hex, http, type LocalAccount } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { z } from "zod";
import { badSetting, Failure } from "./failure.ts";
import { keepIfNew, readIfThere } from "./files.ts";
import { parseSettings } from "./input.ts";
import { SafeUrl, type Target } from "./target.ts";

export type Wallet = Pick<LocalAccount, "address" | "signTypedData">;

const walletSettings = {
  /** Opens the command's wallet if that is an Ethereum keystore file. With it, `awning wallet new` makes one. */
  AWNING_WALLET_PASSWORD: z.string().optional(),
};

/** The cost that geth gives its keystores. */
const SCRYPT = { n: 2 ** 18, r: 8, p: 1 };
/** A person may have to approve the signature, and MCP clients give up after a minute. */
const SIGNER_TIMEOUT_MS = 40_000;

const ExternalSigner = z.object({
  address: z.string().transform((address) => getAddress(address)),
  signerUrl: SafeUrl,
});

/** The one network and token on which the wallet pays. It is the user's choice, never a 402's. */
export function walletRail(): Rail {
  return RAILS[parseSettings({ AWNING_NETWORK: chainSettings.AWNING_NETWORK }).AWNING_NETWORK];
}

async function encrypt(privateKey: Hex, password: string) {
  const { encrypt, scrypt } = await import("ox/Keystore");
  return encrypt(privateKey, ...scrypt({ password, ...SCRYPT }));
}

async function decrypt(keystore: Keystore.Keystore): Promise<Hex> {
  const { AWNING_WALLET_PASSWORD: password } = parseSettings(walletSettings);
  if (!password) throw badSetting("AWNING_WALLET_PASSWORD", "is required, since the wallet is encrypted");
  const { decrypt, toKey } = await import("ox/Keystore");
  const key = toKey(keystore, { password });
  try {
    return decrypt(keystore, key);
  } catch {
    throw badSetting("AWNING_WALLET_PASSWORD", "does not open the wallet");
  }
}

/** Its key stays with a JSON-RPC service that answers `eth_signTypedData_v4`. */
function externalWallet({ address, signerUrl }: { address: Address; signerUrl: URL }): Wallet {
  const transport = http(signerUrl.href, { timeout: SIGNER_TIMEOUT_MS, retryCount: 0 });
  const client = createWalletClient({ account: address, transport });
  return {
    address,
    signTypedData: (typedData) =>
      client.signTypedData(typedData as Parameters<typeof client.signTypedData>[0]).catch(() => {
        // The cause would quote the URL, which may hold a key.
        const message = `The signer at ${signerUrl.host} refused or did not answer. Nothing was paid.`;
        throw new Failure("failed", { error: "not_signed", message });
      }),
  };
}

/** False if there is one already. A key to play money is never encrypted. */
export async function makeWallet({ walletFile, stack }: Target): Promise<boolean> {
  const { AWNING_WALLET_PASSWORD: password } = parseSettings(walletSettings);
  const privateKey = generatePrivateKey();
  const { address } = privateKeyToAccount(privateKey);
  const key = password && !stack ? await encrypt(privateKey, password) : { privateKey };
  return keepIfNew(walletFile, `${JSON.stringify({ address, ...key }, null, 2)}\n`);
}

/** The file holds a key, a keystore of version 3, or the address and URL of an external signer. */
export async function loadWallet({ walletFile, stack }: Target): Promise<Wallet> {
  const text = readIfThere(walletFile);
  if (text === undefined) {
    const advice = stack ? "`awning wallet fund` makes one with play money" : "`awning wallet new` makes one";
    throw new Failure("usage", { error: "no_wallet", message: `You have no wallet yet. ${advice}.` });
  }
  try {
    const file = JSON.parse(text);
    if (file.signerUrl) return externalWallet(ExternalSigner.parse(file));
    // ethers writes `Crypto`.
    const crypto = file.crypto ?? file.Crypto;
    return privateKeyToAccount(crypto ? await decrypt({ ...file, crypto }) : file.privateKey);
  } catch (error) {
    if (error instanceof Failure) throw error;
    // The cause would quote the key.
    const message = `${walletFile} holds no valid privateKey, keystore, or address with an https or local signerUrl. Restore it from a copy, or move it away.`;
    throw new Failure("failed", { error: "wallet_unreadable", message });
  }
}
