import { z } from "zod";

function hex(digits: string, what: string) {
  return z
    .string()
    .regex(new RegExp(`^0x${digits}$`), `must be ${what}`)
    .transform((value) => value.toLowerCase() as `0x${string}`);
}

const Address = hex("[0-9a-fA-F]{40}", "an address");
const Uint256 = z
  .union([z.string().regex(/^\d{1,78}$/, "must be a decimal number"), z.int().nonnegative()])
  .transform((value) => BigInt(value))
  .refine((value) => value < 2n ** 256n, "must fit in 256 bits");

/** The `exact` scheme's payload on EVM: an EIP-3009 authorization. It parses to lower case and bigint. */
export const ExactEvmPayload = z.object({
  signature: hex("(?:[0-9a-fA-F]{2}){1,4096}", "a signature in hexadecimal"),
  authorization: z.object({
    from: Address,
    to: Address,
    value: Uint256,
    validAfter: Uint256,
    validBefore: Uint256,
    nonce: hex("[0-9a-fA-F]{64}", "32 bytes in hexadecimal"),
  }),
});

const SchemeAndNetwork = z.object({ scheme: z.string(), network: z.string() });

const Terms = SchemeAndNetwork.extend({
  asset: z.string(),
  payTo: z.string(),
  extra: z.record(z.string(), z.unknown()).nullish(),
});
const TermsV2 = Terms.extend({ amount: Uint256 });
const TermsV1 = Terms.extend({ maxAmountRequired: Uint256 }).transform(({ maxAmountRequired, ...terms }) => ({
  ...terms,
  amount: maxAmountRequired,
}));

/** A payment in either version. What `payload` holds depends on the scheme. */
export const PaymentPayload = z.discriminatedUnion("x402Version", [
  z.object({
    x402Version: z.literal(2),
    accepted: TermsV2,
    payload: z.unknown(),
    extensions: z.record(z.string(), z.unknown()).nullish(),
  }),
  SchemeAndNetwork.extend({ x402Version: z.literal(1), payload: z.unknown() }),
]);
export type PaymentPayload = z.output<typeof PaymentPayload>;

/** The body of a facilitator's `/verify` and `/settle`. */
export const FacilitatorRequest = z.object({
  paymentPayload: PaymentPayload,
  paymentRequirements: z.union([TermsV2, TermsV1]),
});
export type FacilitatorRequest = z.output<typeof FacilitatorRequest>;

export const VerifyVerdict = z.object({
  isValid: z.boolean(),
  invalidReason: z.string().nullish(),
  invalidMessage: z.string().nullish(),
  payer: z.string().nullish(),
});
export type VerifyVerdict = z.infer<typeof VerifyVerdict>;

export const SettleVerdict = z.object({
  success: z.boolean(),
  transaction: z.string().nullish(),
  network: z.string().nullish(),
  payer: z.string().nullish(),
  errorReason: z.string().nullish(),
  errorMessage: z.string().nullish(),
});
export type SettleVerdict = z.infer<typeof SettleVerdict>;
