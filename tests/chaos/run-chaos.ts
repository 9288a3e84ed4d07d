import { setTimeout as sleep } from "node:timers/promises";
import { type Awning, quoteOf, startAwning, startProxy } from "../support/index.ts";
import { createBuyers } from "./buyer.ts";
import { createCardBuyers } from "./card-buyers.ts";
import { findViolations } from "./check.ts";
import { findRelayerViolations } from "./check-relayers.ts";
import { createDice, type Dice } from "./dice.ts";
import { createFaults } from "./faults.ts";
import { observe } from "./observe.ts";
import { openToolCallers } from "./tool-calls.ts";

const VICTIMS = ["gateway", "worker", "facilitator", "second facilitator", "postgres", "temporal"] as const;
const ROUND_MS = 3_000;
const WALLETS = 32;
/** Longer than a lease on a relayer. */
const FREEZE_MS = 6_000;

export interface ChaosOptions {
  seed: string;
  rounds: number;
  /** In each round. */
  orders: number;
  openings: number;
  toolCalls: number;
  checkouts: number;
  /** The share of /settle calls that meet a fault. */
  settleFaultRate: number;
  /** How long Awning gets, once the faults stop, to put everything right. */
  recoveryMs: number;
  /** A name from sabotage.ts. */
  sabotage?: string;
  /** Kept afterwards, with the logs. */
  dataDir?: string;
  print?: (line: string) => void;
}

async function startBehindProxies({ sabotage, dataDir }: ChaosOptions) {
  const [facilitator, rpc] = await Promise.all([startProxy(), startProxy()]);
  const broken = sabotage && {
    AWNING_SABOTAGE: sabotage,
    NODE_OPTIONS: `--import ${new URL("sabotage.ts", import.meta.url)}`,
  };
  const viaProxy = { AWNING_RPC_URL: rpc.url, ...broken };
  const unlimited = [
    "PLANS_PER_HOUR",
    "UNPAID_DOMAINS_PER_DAY",
    "UNPAID_DOMAINS_PER_PAYER_DAY",
    "UNPAID_LINES_PER_DAY",
    "CHECKOUTS_PER_HOUR",
    "CHECKOUTS_PER_NETWORK_HOUR",
  ];
  const awning = await startAwning({
    dataDir,
    env: {
      AWNING_FACILITATOR_URL: facilitator.url,
      AWNING_FACILITATOR_BATCHES: "true",
      AWNING_PROOF_OF_WORK_BITS: "6",
      AWNING_RAILS: "polygon",
      AWNING_CHECKOUT_POLL_MS: "2000",
      ...Object.fromEntries(unlimited.map((name) => [`AWNING_${name}`, "1000000"])),
    },
    serviceEnv: { gateway: viaProxy, worker: viaProxy, facilitator: viaProxy },
  });
  facilitator.target = awning.stack.facilitator;
  rpc.target = awning.stack.rpcUrl;
  return { awning, facilitator, rpc };
}

async function setUpMarket(awning: Awning, { rounds, orders }: ChaosOptions) {
  const scarce = Math.ceil((rounds * orders) / 5);
  const shops = await Promise.all(
    [{}, { kind: "digital", content: "The recipe" }, { kind: "service" }, { stock: scarce }].map(
      async (fields) => {
        const shop = await awning.shop({ priceUsd: 1.25, ...fields });
        return { ...shop, quote: await quoteOf(shop.offer.buyUrl) };
      },
    ),
  );
  return { shops, wallets: await Promise.all(Array.from({ length: WALLETS }, () => awning.wallet(100_000))) };
}

/** Sells and opens while processes are killed and faults injected, then judges the outcome from outside. */
export async function runChaos(options: ChaosOptions) {
  const { seed, rounds, orders, openings, toolCalls, checkouts, recoveryMs, print = () => {} } = options;
  const dice = createDice(seed);
  const faults = createFaults(dice.fork("faults"), options);
  const { awning, facilitator, rpc } = await startBehindProxies(options);
  const over = new AbortController();

  try {
    const replica = await awning.stack.startReplica("facilitator");
    const balancer = dice.fork("balancer");
    Object.defineProperty(facilitator, "target", {
      get: () => balancer.pick([awning.stack.facilitator, replica.url]),
    });
    const [{ shops, wallets }, callers] = await Promise.all([
      setUpMarket(awning, options),
      openToolCallers(awning, { expected: rounds * toolCalls, signal: over.signal }),
    ]);
    const buyers = createBuyers(awning, { cheatRate: options.settleFaultRate / 2, signal: over.signal });
    const cards = createCardBuyers(awning, over.signal);
    const plannedSlugs: string[] = [];
    let ownersWithoutPlan = 0;
    const kills: Record<string, number> = {};
    const underway = new Set<Promise<void>>();
    facilitator.rule = faults.facilitatorRule;
    rpc.rule = faults.rpcRule;

    async function order(own: Dice) {
      const { slug, offer, quote } = own.pick(shops);
      await buyers.buy({ kind: "order", slug, url: offer.buyUrl, quote, wallet: own.pick(wallets) }, own);
    }

    /** Asks again for as long as a buyer would pay again, since the kills decide how long a plan takes. */
    async function planAndQuote(own: Dice) {
      ownersWithoutPlan++;
      for (; !over.signal.aborted; await sleep(own.between(500, 2_000))) {
        try {
          const { business, proUrl } = await awning.plan();
          const quote = await quoteOf(proUrl);
          ownersWithoutPlan--;
          return { slug: business.slug, url: proUrl, quote };
        } catch {}
      }
    }

    async function open(own: Dice) {
      const [planned, wallet] = await Promise.all([planAndQuote(own.fork("plan")), awning.wallet()]);
      if (!planned) return;
      plannedSlugs.push(planned.slug);
      // A suspension that lands between the claim and the commit calls for a refund.
      const suspend = () =>
        awning.admin("POST", `/v1/admin/businesses/${planned.slug}/status`, {
          action: "suspend",
          reason: "Test",
        });
      const suspension =
        own.chance(0.1) &&
        sleep(own.between(300, 1_500))
          .then(suspend)
          .catch(() => {});
      await Promise.all([buyers.buy({ kind: "opening", ...planned, wallet }, own), suspension]);
    }

    function begin(count: number, act: (own: Dice) => Promise<void>, round: Dice) {
      for (let index = 0; index < count; index++) {
        const own = round.fork(`${act.name}${index}`);
        const running = sleep(own.between(0, ROUND_MS))
          .then(() => act(own))
          .finally(() => underway.delete(running));
        underway.add(running);
      }
    }

    async function kill(victim: (typeof VICTIMS)[number], afterMs: number) {
      await sleep(afterMs);
      kills[victim] = (kills[victim] ?? 0) + 1;
      await (victim === "second facilitator" ? replica.kill("SIGKILL") : awning.stack.kill(victim));
    }

    async function freeze(afterMs: number) {
      await sleep(afterMs);
      const { pid } = replica;
      faults.injected["facilitator frozen"] = (faults.injected["facilitator frozen"] ?? 0) + 1;
      process.kill(pid, "SIGSTOP");
      await sleep(FREEZE_MS);
      process.kill(pid, "SIGCONT");
    }

    for (let number = 0; number < rounds; number++) {
      const round = dice.fork(number);
      await faults.inject(awning, round);
      await cards.upsetStripe(round.fork("stripe"));
      begin(orders, order, round);
      begin(openings, open, round);
      begin(toolCalls, callers.callTool, round);
      begin(checkouts, cards.checkOut, round);
      // In turn, so that even a short run kills each; the second is any other.
      const first = VICTIMS[number % VICTIMS.length];
      const second = round.pick(VICTIMS.filter((victim) => victim !== first));
      const freezes = number % VICTIMS.length === 1 && second !== "second facilitator";
      await Promise.all([
        ...[first, second].map((victim) => kill(victim, round.between(500, ROUND_MS + 500))),
        freezes && freeze(round.between(500, ROUND_MS)),
      ]);
      // Let the backlog drain a little, or the kills would only ever meet a system that is still starting.
      const isBehind = () => underway.size > orders + toolCalls || ownersWithoutPlan > openings;
      for (const until = Date.now() + 30_000; isBehind() && Date.now() < until; ) await sleep(100);
      print(
        `Round ${number + 1} of ${rounds}: killed ${first} and ${second}; ${underway.size} purchases under way, ${ownersWithoutPlan} waiting for a plan`,
      );
    }

    await faults.stop(awning);
    print("The faults have stopped. Waiting for every answer, undo and refund.");
    const giveUp = setTimeout(() => over.abort(), recoveryMs);
    await Promise.all(underway);
    clearTimeout(giveUp);

    let world: Awaited<ReturnType<typeof observe>>;
    let violations: string[];
    for (const until = Date.now() + recoveryMs; ; await sleep(2_000)) {
      await awning.reconcile();
      // Read first: once nothing is open, Awning will settle nothing more, and the verdict is final.
      const { payments: unfinished } = (await awning.admin("GET", "/v1/admin/open")).body;
      world = await observe(awning, { shops, plannedSlugs });
      violations = [
        ...findViolations(world, {
          wishes: buyers.wishes,
          betrayed: faults.betrayed,
          toolWallets: callers.wallets,
        }),
        ...(await callers.findViolations()),
        ...(await cards.findViolations()),
        ...(await findRelayerViolations(awning, world)),
        ...unfinished.map(({ paymentId, state }) => `${paymentId} is still ${state}`),
      ];
      if (violations.length === 0 || Date.now() > until) break;
    }

    if (ownersWithoutPlan > 0) violations.push(`${ownersWithoutPlan} owners never got a plan`);
    const { body: audit } = await awning.admin("GET", "/v1/admin/audit");
    violations.push(
      ...audit.problems.map(({ message, paymentId }) => `the audit says: ${message} ${paymentId ?? ""}`),
    );
    return {
      violations,
      figures: {
        ...summarize(world, { wishes: buyers.wishes, kills, injected: faults.injected }),
        toolAnswers: callers.delivered(),
        checkouts: await cards.endings(),
      },
    };
  } finally {
    over.abort();
    await awning.stop();
    facilitator.close();
    rpc.close();
  }
}

function summarize({ transfers, treasury, orders, businesses }, { wishes, kills, injected }) {
  const openings = wishes.filter(({ kind }) => kind === "opening");
  const finalAnswers = Object.groupBy(
    wishes.flatMap(({ tries }) => tries.map(({ answers }) => answers.at(-1))),
    (answer) => `${answer?.status} ${answer?.body.error ?? "ok"}`,
  );
  return {
    signed: wishes.reduce((sum, { tries }) => sum + tries.length, 0),
    transfers: transfers.length,
    ordersPaid: orders.filter(({ status }) => status === "paid").length,
    openingsTried: openings.length,
    openedOnPro: businesses.filter((business) => business.package === "pro").length,
    refunds: transfers.filter(({ from }) => from === treasury).length,
    owedRefunds: orders.filter((order) => order.refundOwed).length,
    kills,
    injected,
    finalAnswers: Object.fromEntries(
      Object.entries(finalAnswers).map(([answer, all]) => [answer, all.length]),
    ),
  };
}
