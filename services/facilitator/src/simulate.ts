import { type Chain, isSignedByPayer, nowInSeconds, readNoncesSpent, TOKEN_ABI } from "@awning/chain";
import { BaseError, decodeFunctionResult, multicall3Abi, toHex } from "viem";
import { REASONS, type Reason } from "./reasons.ts";
import type { Sponsorship } from "./sponsorship.ts";
import { type Batch, type Transfer, toBatch } from "./transfer.ts";

/** What an authorization must have left to be worth a transaction. */
const MINING_SECONDS = 6n;

/** The chain's verdict on a transfer: it works in the shared batch, it works only alone, or why it does not work. */
export type Verdict = "together" | "alone" | Reason;

/** How nodes say that a call ran and failed, as opposed to their not running it. */
const EXECUTION_FAILED = /revert|out ?of ?gas/i;

async function wouldSucceed({ client }: Chain, { call, transfers }: Batch): Promise<boolean[]> {
  try {
    const data = await client.request({
      method: "eth_call",
      params: [{ ...call, gas: toHex(call.gas) }, "latest"],
    });
    const results = decodeFunctionResult({ abi: multicall3Abi, functionName: "aggregate3", data });
    return results.map(({ success }) => success);
  } catch (error) {
    // A wallet's contract can use up the gas of the whole batch.
    if (error instanceof BaseError && EXECUTION_FAILED.test(error.details)) return transfers.map(() => false);
    throw error;
  }
}

/** `spentBeside` is what the same payer pays in the transfers of the batch that work. */
async function diagnose(chain: Chain, transfer: Transfer, spentBeside: bigint): Promise<Verdict> {
  const { client, rail } = chain;
  const { from, value, validAfter } = transfer.authorization;
  const [signed, [spent], balance, { timestamp }] = await Promise.all([
    isSignedByPayer(chain, transfer),
    readNoncesSpent(chain, [transfer.authorization]),
    client.readContract({ address: rail.asset, abi: TOKEN_ABI, functionName: "balanceOf", args: [from] }),
    client.getBlock(),
  ]);
  if (!signed) {
    const undeployed = transfer.wrapped && !(await client.getCode({ address: from }));
    return undeployed ? REASONS.undeployedWallet : REASONS.signature;
  }
  if (spent) return REASONS.nonceUsed;
  if (timestamp <= validAfter) return REASONS.notYetValid;
  if (balance < value + spentBeside) return REASONS.insufficientBalance;
  // Another entry may have used up the batch's gas.
  const [worksAlone] = await wouldSucceed(chain, toBatch(rail, [transfer]));
  return worksAlone ? "alone" : REASONS.simulationFailed;
}

/**
 * Has the token itself judge a group of distinct transfers, in one call. That checks signature, nonce and balance,
 * and also what no local check would see, such as a paused token or a blocked address. Only a transfer that
 * fails is looked at more closely, and the others do not wait for that.
 */
export async function simulate(
  { chain, sponsorship }: { chain: Chain; sponsorship: Sponsorship },
  transfers: Transfer[],
) {
  const overCap = await sponsorship.findOverCap(transfers);
  const latestExpiry = nowInSeconds() + MINING_SECONDS;
  const isExpiring = ({ authorization }: Transfer) => authorization.validBefore < latestExpiry;
  const tried = toBatch(
    chain.rail,
    transfers.filter((transfer) => transfer.shares && !isExpiring(transfer) && !overCap.has(transfer)),
  );
  const successes = tried.transfers.length > 0 ? await wouldSucceed(chain, tried) : [];
  const working = new Set(tried.transfers.filter((_, index) => successes[index]));

  async function verdictOn(transfer: Transfer): Promise<Verdict> {
    if (working.has(transfer)) return "together";
    if (overCap.has(transfer)) return REASONS.overCap;
    if (isExpiring(transfer)) return REASONS.expiring;
    const beside = [...working].filter(
      ({ authorization }) => authorization.from === transfer.authorization.from,
    );
    return diagnose(
      chain,
      transfer,
      beside.reduce((sum, { authorization }) => sum + authorization.value, 0n),
    );
  }

  return {
    verdictOn,
    // With the gas that they were tried with, since they may have needed the share of those that failed.
    batch:
      working.size === tried.transfers.length ? tried : toBatch(chain.rail, [...working], tried.call.gas),
  };
}
