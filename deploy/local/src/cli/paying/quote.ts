import type { Rail } from "@awning/chain";
import { WalletAddress } from "@awning/contracts";
import { decodePaymentRequiredHeader } from "@x402/core/http";
import type { PaymentRequired } from "@x402/core/types";
import { z } from "zod";
import { failureOf, request } from "../api.ts";
import { Failure } from "../failure.ts";

/** A signature stays good for this long at most. */
const MAX_TIMEOUT_SECONDS = 600;

const Summary = z.object({ awning: z.object({ needs: z.array(z.string()) }) });

export interface Quote {
  /** The 402 with one way to pay left in it, so that what is signed can only be what is shown. */
  required: PaymentRequired;
  description: string;
  amount: bigint;
  payTo: string;
  /** The fields without which the seller would refuse the payment. */
  needs: string[];
}

/** A plain transfer of the rail's USDC. Of any other terms, the amount would not be dollars. */
function payableOn({ network, asset }: Rail) {
  return z.object({
    scheme: z.literal("exact"),
    network: z.literal(network),
    asset: z.string().toLowerCase().pipe(z.literal(asset.toLowerCase())),
    amount: z.string().regex(/^\d{1,30}$/),
    payTo: WalletAddress,
    maxTimeoutSeconds: z.number().max(MAX_TIMEOUT_SECONDS),
    extra: z.object({ assetTransferMethod: z.literal("eip3009").optional() }),
  });
}

/** Asks a paid route for its terms, which is free. */
export async function fetchQuote(rail: Rail, { url, body }: { url: string; body: object }): Promise<Quote> {
  const reply = await request(url, { method: "POST", body });
  const header = reply.headers.get("payment-required");
  if (reply.status !== 402 || !header) throw failureOf(reply);

  const required = decodePaymentRequiredHeader(header);
  const terms = required.accepts.find((offered) => payableOn(rail).safeParse(offered).success);
  if (!terms) {
    const message = `The seller takes no plain USDC payment on ${rail.network}. AWNING_NETWORK sets the network.`;
    throw new Failure("refused", { error: "unsupported_terms", message, charged: false });
  }
  return {
    required: { ...required, accepts: [terms] },
    description: required.resource.description ?? url,
    amount: BigInt(terms.amount),
    payTo: terms.payTo,
    needs: Summary.safeParse(reply.json).data?.awning.needs ?? [],
  };
}
