import type { ErrorCode } from "@awning/contracts";
import { z } from "zod";
import { ToolError } from "../tool.ts";

const ifValid = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** All that is taken from an error's body. Its message names HTTP routes, which an agent cannot call. */
const Details = z
  .object({
    error: ifValid(z.string()),
    field: ifValid(z.string().regex(/^[a-zA-Z0-9.]{1,40}$/)),
    category: ifValid(z.string().regex(/^[a-z_]{1,30}$/)),
    stock: ifValid(z.int()),
    retryAfterSeconds: ifValid(z.int()),
  })
  .catch({});
type Details = z.infer<typeof Details>;

/** For what only the API can check. */
const FIELD_ADVICE = new Map([
  ["ownerWallet", "copy the address from the owner's own wallet again, letter for letter"],
  ["ownerPhone", "give a real number with its country code, such as +1 202 555 0143"],
  ["country", "give an ISO 3166 code such as US or GB"],
  ["domain", "give a whole domain such as example.com, or try another ending"],
  ["palette", "choose colours with more contrast between text and background"],
  ["shipTo", "ask the buyer for a delivery address, since this offer is shipped"],
  ["cursor", "use the nextCursor of the page before, or leave it out"],
  ["offers", "the shop holds as many as it can, so change one with awning_update_offer instead"],
]);

function wait(seconds = 60): string {
  return seconds < 120 ? `${seconds} s` : `${Math.ceil(seconds / 60)} min`;
}

const ADVICE: Partial<Record<ErrorCode, string | ((details: Details) => string)>> = {
  invalid_request: ({ field = "an argument" }) =>
    `Awning refused ${field}; ${FIELD_ADVICE.get(field) ?? "correct it and call again"}.`,
  body_too_large: "The arguments are too long in all; send less in one call.",
  unauthorized:
    "This tool needs the key that PayBox adds; use it in PayBox, or connect to Awning's /mcp instead.",
  forbidden: "That ownerToken is not this shop's; check the slug, and ask the owner for the current token.",
  business_suspended: "This shop is suspended; tell the user that only Awning's operator can restore it.",
  business_unavailable: "This shop is no longer available; look for another with awning_find.",
  business_not_found: "No shop has this slug; look it up with awning_find.",
  business_not_open:
    "This shop is still a draft; its owner must open it first, with awning_open_free or awning_open.",
  plan_not_found: "No plan has this planId; copy it again, or make a new plan with awning_plan.",
  quote_expired:
    "This plan has expired; get a new one with awning_plan, or with awning_upgrade if the shop is open.",
  already_open:
    "This shop is already open; see it with awning_status, and change its offers with awning_update_offer.",
  open_in_progress: "A payment is opening this shop now; do not pay again, and follow it with awning_status.",
  domain_not_offered: "That domain is not in the plan; price it first by giving it to awning_edit_plan.",
  domain_unavailable:
    "That domain is taken; choose another from the plan, or price one with awning_edit_plan.",
  pro_unavailable: "Pro is not for sale at the moment; offer the free package, with awning_open_free.",
  offer_not_found: "The shop has no offer with this sku; read its offers with awning_business.",
  offer_changed:
    "The owner has just changed this offer; read it again with awning_business and ask the user anew.",
  offer_not_ready:
    "This digital offer has no content yet; choose another, or ask its owner to add the content.",
  sold_out: ({ stock }) =>
    stock
      ? `The shop has only ${stock} left; ask the user whether to buy fewer.`
      : "This offer is sold out; choose another.",
  payment_not_found:
    "Awning has not taken up this payment, so it has charged nothing for it; check the statusUrl.",
  payment_identifier_conflict:
    "This idempotencyKey belongs to a purchase with other arguments, price or wallet; repeat that one exactly, or use a new key to buy anew.",
  provisioning_failed:
    "The opening failed and nothing was charged; try again, with another domain if it fails twice, or open for free.",
  policy_blocked: ({ category = "prohibited" }) =>
    `Awning does not host this kind of business or offer (${category}); tell the user, and do not reword it to get it through.`,
  rate_limited: ({ retryAfterSeconds }) =>
    `A limit on this has been reached; call again in ${wait(retryAfterSeconds)}.`,
};

/** Says what to do about an error of the API, without repeating anything that it wrote. */
export function explainRefusal(body: unknown): ToolError {
  const details = Details.parse(body);
  const [
    ,
    advice = `Awning cannot do this at the moment; call again in ${wait(details.retryAfterSeconds)}.`,
  ] = Object.entries(ADVICE).find(([code]) => code === details.error) ?? [];
  return new ToolError(typeof advice === "string" ? advice : advice(details));
}
