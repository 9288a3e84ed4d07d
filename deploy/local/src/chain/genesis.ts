import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { BASE, MULTICALL3 } from "@awning/chain";
import { ATOMIC_PER_DOLLAR } from "@awning/contracts";
import { type Address, type Hex, parseEther } from "viem";
import { chainClient, type HasChain } from "./client.ts";
import { compileSolidity } from "./compile-solidity.ts";
import { fundUsdc } from "./wallets.ts";

/** A wallet that holds something from the start, in whole ether and whole dollars. */
export interface Endowment {
  address: Address;
  ether?: number;
  dollars?: number;
}

/** EIP-2935's contract, which stores the hash of every block. */
const BLOCK_HISTORY: Address = "0x0000F90827F1C53a10cb7A02335B175320002935";

const require = createRequire(import.meta.url);

/** Puts USDC and Multicall3 at their addresses on Base, and fills the first wallets. */
export async function furnishChain(chain: HasChain, endowments: Endowment[]): Promise<void> {
  const client = chainClient(chain);
  // anvil copies the state at each block, and this would soon be most of it.
  await client.setCode({ address: BLOCK_HISTORY, bytecode: "0x" });
  const usdc = await compileSolidity(await readFile(new URL("usdc.sol", import.meta.url), "utf8"), "Usdc");
  await client.setCode({ address: BASE.asset, bytecode: usdc.deployedBytecode });

  // viem ships Multicall3's creation code without exporting it. Calling creation code returns the code to place.
  const viemContracts = join(dirname(require.resolve("viem/package.json")), "_cjs/constants/contracts.js");
  const creationCode: Hex = require(viemContracts).multicall3Bytecode;
  const { data } = await client.call({ data: creationCode });
  await client.setCode({ address: MULTICALL3, bytecode: data as Hex });

  await Promise.all(
    endowments.map(async ({ address, ether = 0, dollars }) => {
      await client.setBalance({ address, value: parseEther(`${ether}`) });
      if (dollars) await fundUsdc(chain, address, BigInt(dollars) * ATOMIC_PER_DOLLAR);
    }),
  );
}
