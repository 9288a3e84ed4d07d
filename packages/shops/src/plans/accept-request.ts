import { RAILS } from "@awning/chain";
import { invalidField, type PlanRequest } from "@awning/contracts";
import type { Database } from "@awning/db";
import { draftFromTemplate } from "@awning/drafting";
import { newId } from "@awning/runtime";
import { isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js";
import { getAddress, zeroAddress } from "viem";
import { enforcePolicy } from "../policy.ts";
import { type QuotaSettings, spendQuota } from "../quotas.ts";

/** Money sent to any of these is lost for good. */
const DEAD_ENDS: string[] = [zeroAddress, ...Object.values(RAILS).map(({ asset }) => asset)];

function readWallet(typed: string): string {
  const wallet = getAddress(typed.toLowerCase());
  const hasChecksum = /[a-f]/.test(typed) && /[A-F]/.test(typed);
  if (hasChecksum && typed !== wallet) {
    throw invalidField(
      "ownerWallet",
      "has a wrong checksum, so a character is mistyped; copy it from the wallet again",
    );
  }
  if (DEAD_ENDS.includes(wallet)) {
    throw invalidField(
      "ownerWallet",
      "is the zero address or the token's own; give the address of your wallet",
    );
  }
  return wallet;
}

function readContact({ ownerPhone, country }: PlanRequest) {
  if (country !== undefined && !isSupportedCountry(country)) {
    throw invalidField("country", "must be an ISO 3166 code such as US or GB");
  }
  const phone = parsePhoneNumberFromString(ownerPhone ?? "", country ?? "US");
  if (ownerPhone && !phone?.isPossible()) {
    throw invalidField("ownerPhone", "must be a phone number with its country code, such as +1 202 555 0143");
  }
  return { ownerPhone: phone?.number, country: country ?? "US" };
}

/** Checks and screens a request, counts it against the quotas, and leaves it for the plan workflow. */
export async function acceptPlanRequest(
  db: Database,
  { request, settings }: { request: PlanRequest; settings: QuotaSettings },
): Promise<string> {
  const data = {
    ...request,
    ...readContact(request),
    id: newId("pln"),
    ownerWallet: readWallet(request.ownerWallet),
  };
  enforcePolicy({ sentence: request.sentence, name: draftFromTemplate(request.sentence).name });
  await db.$transaction(async (tx) => {
    await spendQuota(tx, { use: "plans", wallet: data.ownerWallet, settings });
    await tx.planRequest.create({ data });
  });
  return data.id;
}
