import { Audit, AuditQuery } from "@awning/contracts";
import { callApi } from "../api.ts";
import { dollars } from "../format.ts";
import { parseOptions } from "../input.ts";
import { columns, type Output, type Report } from "../output.ts";
import { findTarget } from "../target.ts";

/** As long as `fetch` waits for an answer. */
const AUDIT_MS = 300_000;

const section = (title: string, rows: string[][]) => (rows.length > 0 ? ["", title, ...columns(rows)] : []);

export async function audit(out: Output, options: object): Promise<Report> {
  const query = parseOptions(AuditQuery, options);
  const target = findTarget();
  out.progress("Comparing the ledger with the chain and the providers…");
  const spec = { key: "adminKey", query, answer: Audit, timeoutMs: AUDIT_MS } as const;
  const found = await callApi(target, "/v1/admin/audit", spec);

  return {
    json: found,
    exit: found.ok ? undefined : "problems",
    lines: [
      found.ok ? "The audit is clean." : "The audit found problems.",
      ...columns([
        ["Payments checked", `${found.checked}`],
        ["Undecided now", `${found.open}`],
      ]),
      ...section(
        "Problems",
        found.problems.map(({ kind, paymentId, message }) => [kind, paymentId ?? "", message]),
      ),
      ...section(
        "Refunds that owners owe",
        found.owedRefunds.map(({ slug, amountUsd, payer }) => [slug, dollars(amountUsd), `to ${payer}`]),
      ),
      ...section(
        "Domains that were registered but not paid for",
        found.unsoldDomains.map(({ domain, costUsd, slug }) => [domain, dollars(costUsd), `for ${slug}`]),
      ),
    ],
  };
}
