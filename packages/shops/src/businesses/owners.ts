import { createHmac } from "node:crypto";
import { Refusal } from "@awning/contracts";
import type { Business, Database } from "@awning/db";
import { sameSecret, secretSetting } from "@awning/runtime";

export const ownerSettings = {
  /** Owner tokens are derived from it. Changing it ends every token. */
  AWNING_TOKEN_SECRET: secretSetting,
};

type TokenSource = Pick<Business, "id" | "tokenVersion">;

export type Owners = ReturnType<typeof createOwners>;

/** Owner tokens. They are derived and never stored, so a retried opening yields the same one. */
export function createOwners({ db, settings }: { db: Database; settings: { AWNING_TOKEN_SECRET: string } }) {
  function tokenOf({ id, tokenVersion }: TokenSource): string {
    const mac = createHmac("sha256", settings.AWNING_TOKEN_SECRET).update(`owner:${id}:${tokenVersion}`);
    return `awn_ot_${mac.digest("hex").slice(0, 48)}`;
  }

  function forbidden(): Refusal {
    return new Refusal(
      "forbidden",
      "This owner token does not belong to that business. Check the token and the slug.",
    );
  }

  return {
    /** The token for the holder of a plan, unless the owner has replaced it since the plan was made. */
    tokenForPlan: (plan: { tokenVersion: number }, business: TokenSource) =>
      plan.tokenVersion === business.tokenVersion ? tokenOf(business) : undefined,

    /** The business that the token owns. An unknown slug is refused like a wrong token. */
    async requireOwner(
      where: { slug: string } | { id: string },
      token: string | undefined,
    ): Promise<Business> {
      if (!token)
        throw new Refusal("unauthorized", "Send the shop's owner token in the x-awning-owner-token header.");
      const business = await db.business.findUnique({ where });
      if (!business || !sameSecret(token.trim(), tokenOf(business))) throw forbidden();
      return business;
    },

    /** Ends the present token and returns the next. */
    async replaceToken({ id, tokenVersion }: TokenSource): Promise<string> {
      const next = { id, tokenVersion: tokenVersion + 1 };
      const { count } = await db.business.updateMany({ where: { id, tokenVersion }, data: next });
      if (count === 0) throw forbidden();
      return tokenOf(next);
    },
  };
}

/** A suspended owner may still read orders, but change nothing. */
export function requireGoodStanding({ status }: Business): void {
  if (status === "suspended") {
    throw new Refusal(
      "business_suspended",
      "This business is suspended. Contact the operator to have it restored.",
    );
  }
}
