import { ProviderError } from "@awning/providers";
import type { Log } from "@awning/runtime";
import { ApplicationFailure, type Context } from "@temporalio/activity";
import { BaseError } from "viem";
import { noteTryStart } from "./deadline.ts";

const HEARTBEAT_MS = 400;

/** The error types on which a step gives up. Undos and refunds try again on every type. */
export type FinalFailureType = "ProviderRefused" | "PaymentRefused" | "AttemptOver";

/** What may enter a history: no cause, URL, query or argument of the original error. */
function toFailure(error: unknown): ApplicationFailure {
  if (error instanceof ApplicationFailure) {
    const { type, message, nonRetryable } = error;
    // Only codes: a cyclic object or a bigint cannot be encoded, and the try would never be reported.
    const details = error.details?.filter((detail) => typeof detail === "string");
    return ApplicationFailure.create({
      type: type ?? undefined,
      message,
      nonRetryable: !!nonRetryable,
      details,
    });
  }
  if (error instanceof ProviderError) {
    return ApplicationFailure.create({
      type: error.refused ? ("ProviderRefused" satisfies FinalFailureType) : "ProviderUnavailable",
      message: error.message,
      details: [error.code ?? null],
      nextRetryDelay: error.retryAfterMs,
    });
  }
  if (error instanceof BaseError) {
    return ApplicationFailure.create({
      type: "ChainUnavailable",
      message: `RPC node: ${error.shortMessage}`,
    });
  }
  const { name = "Error", message = "" } = error instanceof Error ? error : {};
  // Awning's own errors are plain ones, and say nothing private. A library's may quote its input.
  return ApplicationFailure.create({
    type: name,
    message: name === "Error" ? message : `${name}; see the worker's log.`,
  });
}

/** An interceptor for every activity: it sends the heartbeats that reveal a dead worker, and cleans errors. */
export function guardActivities(log: Log) {
  return (context: Context) => ({
    inbound: {
      async execute<Input>(input: Input, next: (input: Input) => Promise<unknown>) {
        noteTryStart(context);
        const { activityType, workflowExecution, attempt, heartbeatTimeoutMs } = context.info;
        const heartbeats = heartbeatTimeoutMs
          ? setInterval(() => context.heartbeat(), HEARTBEAT_MS)
          : undefined;
        try {
          return await next(input);
        } catch (error) {
          if (context.cancellationSignal.aborted) return await context.cancelled;
          log.warn(
            { err: error, activityType, workflowId: workflowExecution?.workflowId, attempt },
            "activity failed",
          );
          // The stack would only show this file, and the log has the real one.
          throw Object.assign(toFailure(error), { stack: "" });
        } finally {
          clearInterval(heartbeats);
        }
      },
    },
  });
}
