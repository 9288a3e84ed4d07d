import { type Hex, toHex } from "viem";
import { mnemonicToAccount } from "viem/accounts";
import { z } from "zod";

/** The phrase behind the funded accounts of anvil and Hardhat. */
const DEVELOPMENT_MNEMONIC = `${"test ".repeat(11)}junk`;

function isDevelopmentKey(key: Hex): boolean {
  const known = Array.from({ length: 20 }, (_, addressIndex) =>
    toHex(mnemonicToAccount(DEVELOPMENT_MNEMONIC, { addressIndex }).getHdKey().privateKey as Uint8Array),
  );
  const isTyped = new Set(key.toLowerCase()).size < 8;
  return isTyped || known.includes(key.toLowerCase() as Hex);
}

/** A private key. With real money, one that anyone could know is refused. */
export const privateKeySetting = z
  .templateLiteral(["0x", z.string().regex(/^[0-9a-fA-F]{64}$/)], "must be 0x and 64 hexadecimal digits")
  .refine(
    (key) => process.env.AWNING_MONEY !== "real" || !isDevelopmentKey(key),
    "is a development key, which real money refuses",
  );
