import { type Address, type Hex, parseAbi } from "viem";
import type { Chain } from "./connect.ts";
import { MULTICALL3 } from "./rails.ts";

/** The parts of USDC (EIP-3009) that Awning uses. */
export const TOKEN_ABI = parseAbi([
  "function balanceOf(address owner) view returns (uint256)",
  "function authorizationState(address authorizer, bytes32 nonce) view returns (bool)",
]);

/** Whether each nonce is spent, in one call. True does not mean paid: a cancellation spends a nonce too. */
export function readNoncesSpent(
  { client, rail }: Chain,
  authorizations: Array<{ from: Address; nonce: Hex }>,
  blockNumber?: bigint,
): Promise<boolean[]> {
  return client.multicall({
    multicallAddress: MULTICALL3,
    allowFailure: false,
    batchSize: 0,
    blockNumber,
    contracts: authorizations.map(
      ({ from, nonce }) =>
        ({
          address: rail.asset,
          abi: TOKEN_ABI,
          functionName: "authorizationState",
          args: [from, nonce],
        }) as const,
    ),
  });
}
