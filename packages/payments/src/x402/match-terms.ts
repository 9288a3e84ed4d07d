import { nowInSeconds } from "@awning/chain";
import { formatUsd } from "@awning/contracts";
import { MAX_TIMEOUT_SECONDS, type Terms } from "./quote.ts";
import type { Tender } from "./tender.ts";

/** What an authorization must have left for settlement, once the work is done. */
export const SETTLEMENT_SECONDS = 10;
/** How far a buyer's clock may run ahead. */
const CLOCK_SLACK_SECONDS = 60;

function differs(declared: string | undefined, expected: string): boolean {
  return declared !== undefined && declared.toLowerCase() !== expected.toLowerCase();
}

/** The first way in which a payment differs from the server's terms, if any. */
export function findMismatch(
  { accepted, authorization }: Tender,
  { rail, amount, payTo }: Terms,
  workMs: number,
): { reason: string; message: string } | undefined {
  const mismatch = (reason: string, problem: string) => ({
    reason,
    message: `${problem} Nothing was charged; sign the terms in this answer.`,
  });
  const now = nowInSeconds();
  const neededSeconds = Math.ceil(workMs / 1000) + SETTLEMENT_SECONDS;

  if (accepted.scheme !== "exact") return mismatch("unsupported_scheme", "The scheme must be exact.");
  if (accepted.network !== rail.network && accepted.network !== rail.legacyName) {
    return mismatch("wrong_network", `The network must be ${rail.network}.`);
  }
  if (differs(accepted.asset, rail.asset)) return mismatch("wrong_asset", `The asset must be ${rail.asset}.`);
  if (differs(accepted.payTo, payTo) || differs(authorization.to, payTo)) {
    return mismatch("payto_mismatch", `The payee must be ${payTo}.`);
  }
  if ((accepted.amount ?? amount) !== amount || authorization.value !== amount) {
    return mismatch("amount_mismatch", `The price is ${formatUsd(amount)}.`);
  }
  if (authorization.validAfter > now) {
    return mismatch("authorization_not_yet_valid", "The authorization's validAfter lies in the future.");
  }
  if (authorization.validBefore < now + BigInt(neededSeconds)) {
    return mismatch("authorization_expires_too_soon", `The authorization must last ${neededSeconds} s more.`);
  }
  if (authorization.validBefore > now + BigInt(MAX_TIMEOUT_SECONDS + CLOCK_SLACK_SECONDS)) {
    return mismatch(
      "authorization_lasts_too_long",
      `The authorization must expire within ${MAX_TIMEOUT_SECONDS} s.`,
    );
  }
  return undefined;
}
