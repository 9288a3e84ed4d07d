import { CommanderError } from "commander";

export const EXITS = {
  failed: { code: 1, meaning: "could not be done: Awning is out of reach, or something broke" },
  usage: { code: 2, meaning: "bad usage or input" },
  refused: { code: 3, meaning: "refused, and nothing was charged" },
  undecided: { code: 4, meaning: "a payment is undecided: run the same command again, or `awning resume`" },
  declined: { code: 5, meaning: "not approved: no at the prompt, over --max, or no terminal and no --yes" },
  problems: { code: 6, meaning: "audit, doctor or replay found problems" },
  undelivered: { code: 7, meaning: "charged but not delivered; the message tells of the refund" },
  setting: { code: 78, meaning: "a setting is wrong or missing" },
} as const;

export type Exit = keyof typeof EXITS;

/** In the API's own form: a stable code, and a sentence that says what to do. */
interface FailureBody {
  error: string;
  message: string;
  [member: string]: unknown;
}

/** The end of a command that did not do its job. */
export class Failure extends Error {
  readonly exit: Exit;
  readonly body: FailureBody;

  constructor(exit: Exit, body: FailureBody) {
    super(body.message);
    this.name = "Failure";
    this.exit = exit;
    this.body = body;
  }

  /** Undefined for --help, which commander also ends by throwing. */
  static from(error: unknown): Failure | undefined {
    if (error instanceof Failure) return error;
    const message = error instanceof Error ? error.message : String(error);
    if (!(error instanceof CommanderError)) return new Failure("failed", { error: "failed", message });
    if (error.exitCode === 0) return undefined;
    return badUsage(error.code === "commander.help" ? "Name a command." : message.replace(/^error: /, ""));
  }
}

export function badUsage(message: string): Failure {
  return new Failure("usage", { error: "bad_usage", message });
}

export function badSetting(name: string, problem: string): Failure {
  return new Failure("setting", {
    error: "bad_setting",
    message: `Setting ${name}: ${problem}`,
    setting: name,
  });
}
