import { type ErrorCode, ImportRefused } from "@awning/contracts";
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

const COPY_THE_ADDRESS = "copy the address from the owner's own wallet again, letter for letter";

/** For what only the API can check. */
const FIELD_ADVICE = new Map([
  ["ownerWallet", COPY_THE_ADDRESS],
  ["ownerPhone", "give a real number with its country code, such as +1 202 555 0143"],
  ["country", "give an ISO 3166 code such as US or GB"],
  ["domain", "give a whole domain such as example.com, or try another ending"],
  ["palette", "choose colours with more contrast between text and background"],
  ["shipTo", "ask the buyer for a delivery address, since this offer is shipped"],
  ["cursor", "use the nextCursor of the page before, or leave it out"],
  ["offers", "the shop holds as many as it can, so remove one with awning_manage_offers first"],
  ["wallet", COPY_THE_ADDRESS],
  ["payTo", COPY_THE_ADDRESS],
  ["slot", "this booking has opening hours, so give one of the times that awning_slots lists"],
  ["from", "give a date such as 2027-03-14, or an ISO time"],
  ["to", "give a date or an ISO time that is not before from"],
  ["schedule", "only an offer of kind booking has one"],
  ["period", "only an offer of kind subscription has one"],
  ["input", "this offer is an API, so give an object that meets its api.inputSchema in awning_business"],
  ["api", "an offer of kind api needs it, with a public https url, and no other kind has one"],
  ["rail", "give one of the names that awning_desk's rails lists"],
  ["kind", "only an offer of kind digital has a file"],
  ["photo", "send a whole JPEG, PNG, WebP or AVIF as fileBase64"],
  ["photos", "the shop holds as many as it can, so remove one first"],
  ["ids", "name each photo once, by the ids in awning_desk's profile"],
  ["amountUsd", "it is more than is left to refund, so give less, or leave it out to refund the rest"],
  ["months", "Pro can be paid at most two years ahead, so give fewer"],
  [
    "address",
    "give an email address, a phone number with its country code in a country that gets SMS, or a public https URL, and remove a contact if the shop has ten",
  ],
  ["code", "ask the user for the code in the newest confirmation, or resend it; a webhook needs none"],
  [
    "contactId",
    "only a confirmed contact can be tested, only a webhook has a secret, and one that stopped notices restarts them by its own link",
  ],
  ["confirm", "give the shop's slug, and only once the user has said to close it for good"],
  [
    "leaveUnfinished",
    "buyers are still waiting, so show the user awning_desk's closing, and set it only if they would close all the same",
  ],
]);

function wait(seconds = 60): string {
  return seconds < 120 ? `${seconds} s` : `${Math.ceil(seconds / 60)} min`;
}

export type Advice = Partial<Record<ErrorCode, string | ((details: Details) => string)>>;

const ADVICE: Advice = {
  invalid_request: ({ field = "an argument" }) =>
    `Awning refused ${field}; ${FIELD_ADVICE.get(field.replace(/^(input|api)\..*/, "$1")) ?? "correct it and call again"}.`,
  body_too_large: "The arguments are too long in all; send less in one call.",
  unauthorized:
    "This tool needs the key that PayBox adds; use it in PayBox, or connect to Awning's /mcp instead.",
  forbidden: "That ownerToken is not this shop's; check the slug, and ask the owner for the current token.",
  business_suspended:
    "This shop is suspended; awning_desk's standing says why, and awning_tell_operator appeals.",
  not_suspended: "This shop is not suspended, so there is nothing to appeal.",
  wallet_signature_required:
    "Only the payout wallet can allow this; get a challenge for it from awning_sign_in, have the wallet sign it, and call again with proof.",
  not_found: "Nothing has this id or token; copy it again from where it was given.",
  order_not_found:
    "No order has this id; an owner finds it with awning_orders, and a buyer's receiptId is in the purchase's answer.",
  order_not_paid: "This order is not paid, or is refunded in full; read it again to see how it stands.",
  nothing_to_refund:
    "There is nothing to refund or to decline on this order; read it again to see how it stands.",
  slot_taken: "That time is taken, and nothing was charged; offer the user another from awning_slots.",
  not_on_pro: "This shop is not on Pro; awning_upgrade prices it.",
  domain_not_verified:
    "The domain's DNS records are not all visible yet; compare them with awning_desk's domain, and verify again in some minutes.",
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
  upstream_failed:
    "The API behind this failed, and nothing was charged; check the input, or try again later.",
  sold_out: ({ stock }) =>
    stock
      ? `The shop has only ${stock} left; ask the user whether to buy fewer.`
      : "This offer is sold out; choose another.",
  payment_not_found:
    "Awning has not taken up this payment, so it has charged nothing for it; check the statusUrl.",
  payment_identifier_conflict:
    "This idempotencyKey belongs to an earlier purchase, which stands; for its answer repeat it exactly, with a new signature from the same wallet, and use a new key only to buy again.",
  provisioning_failed:
    "The opening failed and nothing was charged; try again, with another domain if it fails twice, or open for free.",
  policy_blocked: ({ category = "prohibited" }) =>
    `Awning does not host this kind of business or offer (${category}); tell the user, and do not reword it to get it through.`,
  rate_limited: ({ retryAfterSeconds }) =>
    `A limit on this has been reached; call again in ${wait(retryAfterSeconds)}.`,
};

const WITH_A_TOKEN: Advice = {
  unauthorized: "This session has ended; sign in again with awning_sign_in.",
  business_unavailable: "This shop is closed or suspended, so this cannot be done; tell the user.",
};

/** Says what to do about an error of the API. The sentence repeats nothing that the API wrote. */
export function explainRefusal(
  body: unknown,
  request: { advice?: Advice; ownerToken?: string } = {},
): ToolError {
  const sheet = ImportRefused.safeParse(body).data;
  if (sheet?.rows) {
    const { message: problem, rows } = sheet;
    return new ToolError("Nothing was imported; correct what follows, and call again.", { problem, rows });
  }

  const details = Details.parse(body);
  const known = { ...ADVICE, ...(request.ownerToken && WITH_A_TOKEN), ...request.advice };
  const [
    ,
    advice = `Awning cannot do this at the moment; call again in ${wait(details.retryAfterSeconds)}.`,
  ] = Object.entries(known).find(([code]) => code === details.error) ?? [];
  return new ToolError(typeof advice === "string" ? advice : advice(details));
}
