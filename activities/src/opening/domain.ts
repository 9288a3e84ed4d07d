import { centsToAtomic } from "@awning/contracts";
import { payChallenge } from "@awning/payments";
import { ProviderError } from "@awning/providers";
import { orderDomain } from "@awning/shops";
import { ApplicationFailure } from "@temporalio/activity";
import { tryDeadline } from "../deadline.ts";
import type { FinalFailureType } from "../guard.ts";
import { type Parts, provider } from "../parts.ts";
import { type Attempt, beginStep, labelOf, type StepInput } from "./load-attempt.ts";

type Order = Attempt & { domain: string; domainCents: number; businessId: string };

/** Records a registration and turns auto-renew off, or Awning would pay each year for a domain it never sold. */
export async function keepDomain(parts: Parts, name: string): Promise<void> {
  await parts.db.domain.updateMany({
    where: { name, registeredAt: null },
    data: { registeredAt: new Date() },
  });
  await provider(parts, "registrar").disableAutoRenew(name, tryDeadline());
}

export function domainActivities(parts: Parts) {
  const { db, settlement, treasury, settings } = parts;

  /** Whether an earlier try or attempt registered it for this business. Any other domain in the account is not its. */
  async function isAlreadyRegistered({ domain, businessId }: Order): Promise<boolean> {
    const ordered = await db.domain.count({ where: { name: domain, businessId } });
    return ordered > 0 && (await provider(parts, "registrar").owns(domain, tryDeadline()));
  }

  async function payRegistrar(order: Order, header: string): Promise<string> {
    const purpose = `domain:${order.paymentId}`;
    const payment = await payChallenge(treasury, {
      header,
      purpose,
      maxAmount: centsToAtomic(order.domainCents),
    });
    if (payment) return payment;
    const facts = { provider: "registrar", code: "COST_MISMATCH", refused: true };
    throw new ProviderError("it asks for more than the quoted price, or on another network", facts);
  }

  async function register(order: Order & { payment: { payer: string } }): Promise<void> {
    const { paymentId, domain, domainCents: cents, businessId } = order;
    const fault = await settlement.reverify(paymentId);
    if (fault) {
      const type: FinalFailureType = "PaymentRefused";
      throw ApplicationFailure.create({
        type,
        message: `The payment no longer verifies: ${fault}`,
        details: [fault],
      });
    }
    if (!(await orderDomain(db, { name: domain, businessId, cents, payer: order.payment.payer, settings }))) {
      throw new Error("The cap on unpaid domains is reached, counting the openings in flight.");
    }

    try {
      await provider(parts, "registrar").register(
        { domain, cents, idempotencyKey: labelOf(order), pay: (header) => payRegistrar(order, header) },
        tryDeadline(),
      );
    } catch (error) {
      if (!(error instanceof ProviderError && error.refused)) throw error;
      // The refusal may be the work of an earlier try that was slow to land.
      if (await isAlreadyRegistered(order)) return;
      await db.domain.deleteMany({ where: { name: domain, businessId } });
      throw error;
    }
  }

  return {
    async checkDomain(step: StepInput): Promise<void> {
      const order = await beginStep(db, step);
      if (await isAlreadyRegistered(order)) return;
      await provider(parts, "registrar").checkOrder(
        { domain: order.domain, cents: order.domainCents },
        tryDeadline(),
      );
    },

    /** It cannot be undone: the domain stays with the business, whose next attempt reuses it. */
    async registerDomain(step: StepInput): Promise<void> {
      const order = await beginStep(db, step);
      if (!(await isAlreadyRegistered(order))) await register(order);
      await keepDomain(parts, order.domain);
    },

    async pointDns(step: StepInput): Promise<void> {
      const { domain } = await beginStep(db, step);
      const records = provider(parts, "hosting").dnsRecords;
      await provider(parts, "registrar").setRecords({ domain, records }, tryDeadline());
    },
  };
}
