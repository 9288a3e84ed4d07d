import { createInterface } from "node:readline";
import { Failure } from "./failure.ts";

/** Whether someone can see a question and answer it. */
export const hasTerminal = () => Boolean(process.stdin.isTTY && process.stderr.isTTY);

export function declined(error: string, message: string): Failure {
  return new Failure("declined", { error, message, charged: false });
}

/** Anything but y or yes, the end of input too, is a no. */
export async function saysYes(question: string): Promise<boolean> {
  process.stderr.write(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin });
  const { value: answer = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}
