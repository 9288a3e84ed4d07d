import { EXITS, Failure } from "../failure.ts";
import { parseOptions } from "../input.ts";
import type { Output, Report } from "../output.ts";
import { collect, WaitOptions } from "../paying/collect.ts";
import { storedPayments } from "../paying/stored-payments.ts";
import { findTarget } from "../target.ts";

export async function resume(out: Output, options: { wait: string }): Promise<Report> {
  const { wait } = parseOptions(WaitOptions, options);
  const target = findTarget();
  const reports = await Promise.all(
    storedPayments(target)
      .all()
      .map((payment) =>
        collect(out, target, payment, { wait, resumed: true }).catch((error: unknown): Report => {
          if (!(error instanceof Failure)) throw error;
          return {
            json: error.body,
            lines: ["", payment.description, `   ${error.message}`],
            exit: error.exit,
          };
        }),
      ),
  );

  const exits = reports.flatMap(({ exit }) => exit ?? []);
  return {
    json: { payments: reports.map(({ json }) => json) },
    lines: reports.length > 0 ? reports.flatMap(({ lines }) => lines) : ["No payment is undecided."],
    exit: exits.sort((a, b) => EXITS[b].code - EXITS[a].code)[0],
    afterwards() {
      for (const { afterwards } of reports) afterwards?.();
    },
  };
}
