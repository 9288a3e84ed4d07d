import { randomUUID } from "node:crypto";
import { errorReply, inputReader, type Status } from "../simulator.ts";

const RETRYABLE = new Set([
  "RATE_LIMIT_EXCEEDED",
  "IDEMPOTENCY_KEY_IN_USE",
  "PAYMENT_PENDING",
  "INTERNAL_ERROR",
]);

export function success(fields: object = {}): Response {
  return Response.json({ status: "SUCCESS", ...fields, requestId: randomUUID() });
}

export function porkbunError(
  code: string,
  message: string,
  {
    status = 400,
    fields,
    headers,
  }: { status?: Status; fields?: object; headers?: Record<string, string> } = {},
) {
  const retryable = RETRYABLE.has(code);
  const next_action = { type: retryable ? "wait_and_retry" : "fix_request", hint: message, retryable };
  return errorReply(status, { status: "ERROR", code, message, next_action, ...fields }, headers);
}

export const read = inputReader((problem) => porkbunError("INVALID_REQUEST", problem));
