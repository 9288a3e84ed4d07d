// What every simulator is built from.
import { randomBytes } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { z } from "zod";
import type { Faults } from "./faults.ts";
import type { Store } from "./store.ts";

export type Status = ContentfulStatusCode;

export interface SimulatorDeps {
  store: Store;
  faults: Faults;
}

/** Thrown, it becomes the answer. */
export function errorReply(status: Status, body: object, headers?: Record<string, string>): HTTPException {
  return new HTTPException(status, { res: Response.json(body, { status, headers }) });
}

/** Makes a reader of input that refuses in one provider's words. */
export function inputReader(invalid: (problem: string) => Error) {
  return <Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> => {
    const parsed = schema.safeParse(input);
    if (parsed.success) return parsed.data;
    const problems = parsed.error.issues.map(
      ({ path, message }) => `${path.join(".") || "body"}: ${message}`,
    );
    throw invalid(problems.join("; "));
  };
}

/** Undefined when the body is not JSON. */
export function jsonBody(c: Context): Promise<unknown> {
  return c.req.json().catch(() => undefined);
}

export function admitting(
  isKnown: (c: Context) => boolean | Promise<boolean>,
  denial: () => Error,
): MiddlewareHandler {
  return async (c, next) => {
    if (!(await isKnown(c))) throw denial();
    await next();
  };
}

export const hasBearer = (c: Context, key: string) => c.req.header("authorization") === `Bearer ${key}`;

export const randomHex = (digits: number) => randomBytes(digits / 2).toString("hex");

/** A sliding window. The function it returns takes from it, or throws with the seconds to wait. */
export function rateLimit({
  limit,
  windowMs,
  exceeded,
}: {
  limit: number;
  windowMs: number;
  exceeded: (seconds: number) => Error;
}) {
  let uses: number[] = [];
  return (cost = 1): void => {
    const now = performance.now();
    uses = uses.filter((at) => at > now - windowMs);
    const blocking = uses[uses.length + cost - limit - 1];
    if (blocking !== undefined) throw exceeded(Math.ceil((blocking + windowMs - now) / 1000));
    uses.push(...Array<number>(cost).fill(now));
  };
}
