import { type AlreadyOpenPro, formatUsd, type OpenedPro, Refusal } from "@awning/contracts";
import type { Database } from "@awning/db";
import { MAX_TIMEOUT_SECONDS, type Product, Quote, type Sale } from "@awning/payments";
import type { Owners } from "../businesses/owners.ts";
import { reserveInTurn } from "../businesses/reserve-in-turn.ts";
import { businessUnavailable, isBarred } from "../businesses/status.ts";
import { businessView } from "../businesses/view.ts";
import type { Links } from "../links.ts";
import { type DomainQuote, quotesOf, readDomain } from "../plans/domains.ts";
import { alreadyOnPro, type LoadedPlan, loadPlan, requireUnexpired } from "../plans/plan.ts";
import { domainView } from "../plans/view.ts";
import { whyNoNumber } from "../pro/number-stock.ts";
import { type ProReadiness, proUnavailable, requireProForSale } from "../pro/readiness.ts";
import { PRO_MONTHLY_FEE, proPrice } from "../pro/terms.ts";
import type { OpeningResult } from "./bookkeeping.ts";
import type { LossCapSettings } from "./loss-caps.ts";
import { OPENING, openingWorkflowId, receiptsOf, SAGA_MS } from "./opening.ts";
import { domainUnavailable, type OpeningItem, reserveOpening } from "./reserve.ts";

function chooseDomain(plan: LoadedPlan, asked: string | undefined): DomainQuote {
  const quote = quotesOf(plan).find(({ domain, available }) => (asked ? domain === asked : available));
  if (quote?.available) return quote;
  if (quote) throw domainUnavailable(quote.domain);
  const advice = "Price one with PATCH /v1/plans/{planId}.";
  if (asked) throw new Refusal("domain_not_offered", `${asked} is not one of this plan's domains. ${advice}`);
  throw new Refusal("domain_unavailable", `This plan has no domain that is for sale. ${advice}`);
}

/** Pro openings, and upgrades to Pro, as a product of the payment lifecycle. */
export function createOpeningSales(parts: {
  db: Database;
  links: Links;
  owners: Owners;
  readiness: ProReadiness;
  settings: LossCapSettings & { AWNING_TREASURY_ADDRESS: string };
}) {
  const { db, links, owners, readiness, settings } = parts;
  const attemptOf = (paymentId: string) =>
    db.opening.findUniqueOrThrow({ where: { paymentId }, include: { plan: true, business: true } });

  const product: Product<OpeningItem> = {
    name: OPENING,
    workMs: SAGA_MS,

    reserve: reserveInTurn((tx, claim) => reserveOpening(tx, claim, settings)),

    async deliver(payment): Promise<Omit<OpenedPro, "charged">> {
      const { id, result } = payment;
      const { plan, business } = await attemptOf(id);
      return {
        ...(result as OpeningResult),
        ownerToken: owners.tokenForPlan(plan, business),
        receipts: receiptsOf(payment),
        workflowId: openingWorkflowId(id),
      };
    },

    explain: async ({ id }) => ({ steps: (await attemptOf(id)).steps, workflowId: openingWorkflowId(id) }),
  };

  const urlOf = (planId: string, domain?: string) => links.open(planId) + (domain ? `?domain=${domain}` : "");

  function quoteOf({ id, business, expiresAt }: LoadedPlan, domain: DomainQuote): Quote {
    const amount = proPrice(domain.cents);
    const { renewalUsd, ...prices } = domainView(domain);
    return new Quote({
      amount,
      payTo: settings.AWNING_TREASURY_ADDRESS,
      workMs: SAGA_MS,
      url: urlOf(id, domain.domain),
      pageUrl: links.plan(id),
      description:
        `Open ${business.name} on Awning Pro with ${domain.domain}: ${formatUsd(amount)} now, ` +
        `then ${formatUsd(PRO_MONTHLY_FEE)} a month and $${renewalUsd.toFixed(2)} a year for the domain`,
      summary: { slug: business.slug, name: business.name, package: "pro", ...prices, renewalUsd, expiresAt },
    });
  }

  function saleOf({ planId, domain }: { planId: string; domain?: string }): Sale<OpeningItem> {
    const asked = domain && readDomain(domain);
    // One read serves the whole request. What may change after it is checked again under the business's lock.
    let loading: Promise<LoadedPlan> | undefined;
    const planOnce = () => (loading ??= loadPlan(db, planId));
    return {
      product,
      url: urlOf(planId, asked),
      request: { planId, domain: asked },
      secret: planId,

      async price({ paying }) {
        const plan = await planOnce();
        const { status, id: businessId } = plan.business;
        if (isBarred(status)) throw businessUnavailable(status);
        if (plan.business.package === "pro") throw alreadyOnPro();
        requireUnexpired(plan, { graceMs: paying ? MAX_TIMEOUT_SECONDS * 1000 : 0 });
        requireProForSale(await readiness.missing());
        const noNumber = await whyNoNumber(db, plan);
        if (noNumber) throw proUnavailable(noNumber, ["phone numbers"]);
        const chosen = chooseDomain(plan, asked);
        return { quote: quoteOf(plan, chosen), item: () => ({ planId, businessId, domain: chosen }) };
      },

      async alreadyDelivered(isFrom): Promise<Omit<AlreadyOpenPro, "charged"> | undefined> {
        const plan = await planOnce();
        if (plan.business.package !== "pro") return undefined;
        const paid = await db.opening.findFirst({ where: { planId, payment: { status: "committed" } } });
        const isFirstPayer = paid && (await isFrom(paid.paymentId));
        return {
          business: businessView(plan.business, links),
          ownerToken: isFirstPayer ? owners.tokenForPlan(plan, plan.business) : undefined,
          alreadyOpen: true,
        };
      },
    };
  }

  return { product, saleOf };
}
