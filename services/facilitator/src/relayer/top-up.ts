import type { Chain } from "@awning/chain";
import type { Database } from "@awning/db";
import type { Log } from "@awning/runtime";
import type { Address } from "viem";
import type { Accounts } from "./accounts.ts";
import { dataGas, type FeeReader, type Fees, leastBalance, MAX_MARKUP } from "./fees.ts";
import type { Lease, Leases } from "./leases.ts";
import type { Job } from "./relayers.ts";

const TRANSFER_GAS = 21_000n;
/** A top-up brings a relayer to this many times the least that it may hold. */
const FILL = 3n;

/** Keeps the relayers in gas. The sponsor is leased like them, so two replicas never top up the same one twice. */
export function createTopUp(parts: {
  db: Database;
  chain: Chain;
  accounts: Accounts;
  leases: Leases;
  readFees: FeeReader;
  sendFrom(lease: Lease, job: Job, fees: Fees, least: bigint): Promise<unknown>;
  log: Log;
}) {
  const { db, chain, accounts, leases, readFees, sendFrom, log } = parts;
  const pool = { network: chain.rail.network, address: { in: accounts.relayers } };
  const balanceOf = (address: Address) => chain.client.getBalance({ address });
  let isDry = false;

  /** Lets those work again that have enough by now, and returns the transfers that would fill the others. */
  async function sortOut(waiting: Address[], fees: Fees) {
    const balances = await Promise.all(waiting.map(async (to) => ({ to, balance: await balanceOf(to) })));
    const { low = [], filled = [] } = Object.groupBy(balances, ({ balance }) =>
      balance < leastBalance(fees) ? "low" : "filled",
    );
    if (filled.length > 0)
      await db.relayer.updateMany({
        where: { ...pool, address: { in: filled.map(({ to }) => to) } },
        data: { needsGas: false },
      });
    return low.map(({ to, balance }) => ({
      to,
      value: leastBalance(fees) * FILL - balance,
      gas: TRANSFER_GAS + dataGas(fees, 0),
    }));
  }

  async function run(): Promise<void> {
    // The first relayer first, since payments can name it.
    const waiting = await db.relayer.findMany({
      where: { ...pool, needsGas: true },
      select: { address: true },
      orderBy: { position: "asc" },
    });
    if (waiting.length < accounts.relayers.length) isDry = false;
    if (waiting.length === 0) return;

    const fees = await readFees();
    // Balances are read under the lease, when no earlier top-up is on its way.
    const lease = await leases.takeFree([accounts.sponsor]);
    if (!lease) return;
    const wanted = await sortOut(
      waiting.map(({ address }) => address as Address),
      fees,
    );
    let left = await balanceOf(accounts.sponsor);
    const calls = wanted.filter(({ value, gas }) => {
      left -= value + gas * fees.maxFeePerGas * MAX_MARKUP;
      return left >= 0n;
    });

    const wasDry = isDry;
    isDry = calls.length === 0 && wanted.length === accounts.relayers.length;
    if (isDry && !wasDry)
      log.error({ sponsor: accounts.sponsor }, "no relayer has gas, and the sponsor needs more ETH");
    await (calls.length > 0 ? sendFrom(lease, { calls, ceilings: [] }, fees, 0n) : lease.release());
  }

  return {
    run,
    /** Whether no relayer can pay for gas, and the sponsor can fill none. */
    isDry: () => isDry,
  };
}
