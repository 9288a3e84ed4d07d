import { OpenWork } from "@awning/contracts";
import { callApi } from "../api.ts";
import { dollars } from "../format.ts";
import { columns, type Report } from "../output.ts";
import { findTarget, workflowUrl } from "../target.ts";

export async function stuck(): Promise<Report> {
  const target = findTarget();
  const open = await callApi(target, "/v1/admin/open", { key: "adminKey", answer: OpenWork });
  const payments = open.payments.map((payment) => ({
    ...payment,
    workflowUrl: workflowUrl(target, payment.workflowId),
  }));

  const lines = payments.flatMap((payment) => [
    `${payment.state}   ${payment.product} of ${dollars(payment.amountUsd)}${payment.slug ? ` at ${payment.slug}` : ""}`,
    ...columns([
      ["Since", payment.since],
      ["Payment", `${payment.paymentId}, from ${payment.payer}`],
      ["Workflow", payment.workflowUrl ?? `${payment.workflowId} (set AWNING_TEMPORAL_UI_URL for a link)`],
    ]),
  ]);
  return { json: { payments }, lines: lines.length > 0 ? lines : ["Every payment and opening is finished."] };
}
