import { upsertSearchAttributes } from "@temporalio/workflow";
import { records } from "../activities.ts";
import { SEARCH } from "../names.ts";

/** Makes this workflow findable by its payment's payer and business. */
export async function labelPayment(paymentId: string, step: string) {
  const facts = await records.describePayment(paymentId);
  upsertSearchAttributes([
    { key: SEARCH.payer, value: facts.payer },
    { key: SEARCH.business, value: facts.slug ?? null },
    { key: SEARCH.step, value: step },
  ]);
  return facts;
}
