import type { Refusal } from "@awning/contracts";
import type { Database } from "@awning/db";
import { grouped, newId } from "@awning/runtime";
import type { Product } from "../product.ts";
import type { Tender } from "../x402/tender.ts";

/** Time for a workflow to take over a claim, before the reconciler does. */
const LEASE_MS = 30_000;

export interface ClaimRequest {
  tender: Tender;
  network: string;
  product: Product;
  item: unknown;
  fingerprint: string;
  proofs: string[];
  retryHandle: string | undefined;
}

/** The new payment's id, a product's refusal, or undefined when another request holds the payment or its key. */
export type Claimed = string | Refusal | undefined;

/** Claims payments: one transaction takes the unique rows for a whole group, and whatever their products reserve. */
export function createClaimer(db: Database): (request: ClaimRequest) => Promise<Claimed> {
  return grouped(async (requests: ClaimRequest[]) => {
    const claims = requests.map((request) => ({
      ...request,
      paymentId: newId("pay"),
      payer: request.tender.authorization.from,
    }));
    const rows = claims.map((claim) => {
      const { tender, product } = claim;
      const { to, value, nonce, validAfter, validBefore } = tender.authorization;
      return {
        id: claim.paymentId,
        key: tender.key,
        idempotency_key: tender.idempotencyKey,
        network: claim.network,
        payer: claim.payer,
        pay_to: to,
        amount: `${value}`,
        nonce,
        valid_after: `${validAfter}`,
        valid_before: `${validBefore}`,
        signature: tender.signature,
        product: product.name,
        fingerprint: claim.fingerprint,
        proofs: claim.proofs,
        retry_handle: claim.retryHandle,
        status: product.workMs > 0 ? "working" : "ready",
        result: product.result?.(claim),
        lease_ms: product.workMs + LEASE_MS,
      };
    });

    return db.$transaction(async (tx) => {
      // In key order, so that two gateways that got copies of the same payments cannot deadlock.
      const inserted = await tx.$queryRaw<Array<{ id: string }>>`
        INSERT INTO payments (id, key, idempotency_key, network, payer, pay_to, amount, nonce, valid_after,
          valid_before, signature, product, fingerprint, proofs, retry_handle, status, result, review_at)
        SELECT id, key, idempotency_key, network, payer, pay_to, amount, nonce, valid_after,
          valid_before, signature, product, fingerprint, proofs, retry_handle, status, result,
          now() + lease_ms * interval '1 millisecond'
        FROM json_to_recordset(${JSON.stringify(rows)}::json) AS claim(id text, key text, idempotency_key text,
          network text, payer text, pay_to text, amount bigint, nonce text, valid_after bigint, valid_before bigint,
          signature text, product text, fingerprint text, proofs text[], status payment_status, result jsonb,
          retry_handle text, lease_ms int)
        ORDER BY key ON CONFLICT DO NOTHING RETURNING id`;
      const won = new Set(inserted.map(({ id }) => id));

      const refusals = new Map<string, Refusal>();
      const winners = claims.filter(({ paymentId }) => won.has(paymentId));
      for (const [product, ofProduct] of Map.groupBy(winners, ({ product }) => product)) {
        for (const [id, refusal] of await product.reserve(tx, ofProduct)) refusals.set(id, refusal);
      }
      if (refusals.size > 0) await tx.payment.deleteMany({ where: { id: { in: [...refusals.keys()] } } });

      return claims.map(({ paymentId }) =>
        won.has(paymentId) ? (refusals.get(paymentId) ?? paymentId) : undefined,
      );
    });
  });
}
