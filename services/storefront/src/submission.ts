import { Refusal } from "@awning/contracts";
import type { Context } from "hono";

export type FormValues = Record<string, string | undefined>;

/** A form post that was refused, with all that is needed to show the form again as it was typed. */
export interface Rejection {
  /** The form's `action`, which tells it from the others on its page. */
  action: string;
  values: FormValues;
  /** The control at fault, when the form has one. */
  field?: string;
  message: string;
}

export async function readForm(c: Context): Promise<FormValues> {
  const fields = new URLSearchParams(await c.req.text());
  // Browsers count a line break as one character, and send it as two.
  return Object.fromEntries([...fields].map(([name, value]) => [name, value.replaceAll("\r\n", "\n")]));
}

/** A call's result, or its refusal as a value. Any other failure is still thrown. */
export function orRefusal<Result>(call: Promise<Result>): Promise<Result | Refusal> {
  return call.catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
}

/** Gives the answer the refusal's status. `controlFor` maps the API's name of a field to the form's. */
export function reject(
  c: Context,
  { refusal, values }: { refusal: Refusal; values: FormValues },
  controlFor = (field?: string) => field,
): Rejection {
  c.status(refusal.status);
  const named = refusal.body.field;
  const field = controlFor(named);
  const rejection = { action: c.req.path, values, message: refusal.message };
  if (field === undefined || !Object.hasOwn(values, field)) return rejection;
  const problem = refusal.message.replace(`${named}: `, "");
  return { ...rejection, field, message: problem.charAt(0).toUpperCase() + problem.slice(1) };
}
