import { anyOf, pattern } from "../text.ts";
import { CURRENCY_AFTER } from "./amounts.ts";

const EMAIL = String.raw`[^\s@,(]{1,64}@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+`;
/** Seven digits or more that are not a sum of money or a span of years. */
const PHONE = String.raw`(?<!\p{Sc}|\d[.,-]?)(?!(?:19|20)\d\d-(?:19|20)\d\d\b(?!-))\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?!\d| ?${CURRENCY_AFTER})`;
const INTRODUCTION =
  anyOf(`call, text, e-?mail, phone, tel, whatsapp, contact, reach, ring, message, me, us, at, on, or,
  my, number, is, you can`);

const CONTACT = pattern`${EMAIL}|${PHONE}`;
const INTRODUCED_CONTACT = new RegExp(
  pattern`(?:\b(?:call|text|ask for) (?:\p{L}+ ){1,2})?(?:\b${INTRODUCTION}[.:]? ){0,6}(?:${EMAIL}|${PHONE})`,
  "giu",
);

export function hasContact(text: string): boolean {
  return CONTACT.test(text);
}

/** Ends the clause where a phone number or an email address stood, with the "call me at" that led to it. */
export function withoutContacts(text: string): string {
  return text.replace(INTRODUCED_CONTACT, "; ");
}
