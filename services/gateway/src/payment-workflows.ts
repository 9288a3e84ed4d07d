import { setTimeout as sleep } from "node:timers/promises";
import type { Progress } from "@awning/payments";
import { atMost, EAGER_GROUPS, failureOf, grouped, type Log, newId } from "@awning/runtime";
import { Histogram } from "@awning/runtime/telemetry";
import {
  OWN_WORKFLOWS,
  type PaymentWorkflow,
  startOptionsFor,
  startOptionsForGroup,
} from "@awning/workflows/names";
import { type Client, type Connection, WorkflowExecutionAlreadyStartedError } from "@temporalio/client";

/** After this the payments' leases have run out, and the reconciler starts them. */
const KEEP_TRYING_MS = 60_000;
/** A group that takes longer no longer counts as in flight, so that slow groups cannot hold back new ones. */
const GROUP_PATIENCE_MS = 5_000;

/** After an outage every buyer sends again, and often. So these share groups too, and each joins one this seldom. */
const RESUME_AGAIN_MS = 30_000;
const BETWEEN_RESUMED_GROUPS_MS = 500;

const answerSeconds = new Histogram({
  name: "awning_payment_answer_seconds",
  help: "Time from a payment's claim to its answer",
  labelNames: ["product", "outcome"],
  buckets: [0.05, 0.25, 1, 2.5, 5, 10, 30, 90],
});

type Started = Parameters<Progress["start"]>[0];

function timeAnswer({ product, answer }: Started): void {
  const claimedAt = performance.now();
  const observe = (outcome: string) =>
    answerSeconds.observe({ product, outcome }, (performance.now() - claimedAt) / 1000);
  answer.then(
    () => observe("delivered"),
    (error) => observe(failureOf(error)),
  );
}

/** Hands claimed payments to Temporal: long work to a workflow of its own, anything else to a shared one. */
export function createPaymentWorkflows({ temporal, log }: { temporal: Client; log: Log }): Progress {
  async function keepStarting(
    type: string,
    options: Parameters<Client["workflow"]["start"]>[1],
  ): Promise<void> {
    for (const giveUpAt = Date.now() + KEEP_TRYING_MS; Date.now() < giveUpAt; await sleep(250)) {
      try {
        await temporal.withDeadline(Date.now() + 5_000, () => temporal.workflow.start(type, options));
        return;
      } catch (error) {
        if (error instanceof WorkflowExecutionAlreadyStartedError) return;
        log.warn({ err: error, workflowId: options.workflowId }, "a workflow did not start");
      }
    }
  }

  const startAlone = (type: PaymentWorkflow, id: string) => keepStarting(type, startOptionsFor(type, id));
  const startGroup = (ids: string[]) => keepStarting("settle", startOptionsForGroup(newId("settle"), ids));

  async function settleTogether(payments: Started[]): Promise<never[]> {
    // The group is in flight until its first answer. Asking Temporal for its result would cost more, and come later.
    const firstAnswer = Promise.race(payments.map(({ answer }) => answer)).catch(() => {});
    await startGroup(payments.map(({ id }) => id));
    await atMost(GROUP_PATIENCE_MS, firstAnswer);
    return [];
  }

  // Each network has its own groups, so that one which is slow or away holds up no other.
  const groupsOn = new Map<string, (payment: Started) => Promise<void>>();
  function settleWithOthers(payment: Started): Promise<void> {
    const join = groupsOn.get(payment.network) ?? grouped<Started, void>(settleTogether, EAGER_GROUPS);
    groupsOn.set(payment.network, join);
    return join(payment);
  }

  const resumed = new Set<string>();
  const resumeWithOthers = grouped<string, void>(
    async (ids) => {
      await startGroup(ids);
      setTimeout(() => {
        for (const id of ids) resumed.delete(id);
      }, RESUME_AGAIN_MS).unref();
      await sleep(BETWEEN_RESUMED_GROUPS_MS);
      return [];
    },
    { ...EAGER_GROUPS, maxInFlight: 1 },
  );

  const isAvailable = grouped<void, boolean>(async (callers) => {
    const { healthService } = temporal.connection as Connection;
    const check = () => healthService.check({ service: "temporal.api.workflowservice.v1.WorkflowService" });
    const reached = await temporal.withDeadline(Date.now() + 2_000, check).then(
      () => true,
      () => false,
    );
    return callers.map(() => reached);
  });

  return {
    isAvailable,
    start(payment) {
      timeAnswer(payment);
      const own = OWN_WORKFLOWS[payment.product];
      void (own ? startAlone(own, payment.id) : settleWithOthers(payment));
    },
    resume({ id, product, status }) {
      const own = OWN_WORKFLOWS[product];
      if (own) return void startAlone(own, id);
      // Other work is in some gateway's hands, until its lease runs out.
      if (status === "working" || resumed.has(id)) return;
      resumed.add(id);
      void resumeWithOthers(id);
    },
  };
}
