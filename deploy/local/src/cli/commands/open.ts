import { formatUsd, OpenedFree, Plan, PlanRequest, type PriceCheck } from "@awning/contracts";
import { callApi } from "../api.ts";
import { declined, hasTerminal, saysYes } from "../ask.ts";
import { badUsage, Failure } from "../failure.ts";
import { dollars } from "../format.ts";
import { parseOptions } from "../input.ts";
import { reportOpening } from "../opening.ts";
import { columns, type Output, type Report } from "../output.ts";
import { type PayOptions, pay } from "../paying/pay.ts";
import type { Quote } from "../paying/quote.ts";
import { findTarget, type Target } from "../target.ts";
import { loadWallet } from "../wallet.ts";

interface OpenOptions extends PayOptions {
  pro?: boolean;
  domain?: string;
  owner?: string;
  country?: string;
}

const PRICE_CHECKS: Record<PriceCheck, string> = {
  guessed: "check this price: it is a guess",
  other_currency: "check this price: it was given in another currency",
};

function describe({ business, domains, packages, previewUrl }: Plan): string[] {
  return [
    "",
    `${business.name}: ${business.tagline}`,
    business.description,
    ...columns([
      ["Preview", previewUrl],
      ["Sales go to", business.payTo],
    ]),
    "",
    "Offers",
    ...columns(
      business.offers.map(({ priceUsd, title, priceCheck }) => [
        dollars(priceUsd),
        title,
        priceCheck ? PRICE_CHECKS[priceCheck] : "",
      ]),
    ),
    "",
    "Packages",
    ...columns(
      packages.flatMap(({ label, priceUsd, includes, unavailableReason }) =>
        unavailableReason
          ? [[label, "", unavailableReason]]
          : includes.map((item, at) => (at === 0 ? [label, dollars(priceUsd), item] : ["", "", item])),
      ),
    ),
    ...(domains.length > 0 ? ["", "Domains, with Pro's first month"] : []),
    ...columns(
      domains.map(({ domain, available, totalUsd }) => [domain, available ? dollars(totalUsd) : "taken"]),
    ),
  ];
}

async function draft(out: Output, target: Target, body: PlanRequest, domain?: string): Promise<Plan> {
  const spec = { key: "pluginKey", answer: Plan } as const;
  out.progress("Drafting…");
  let plan = await callApi(target, "/v1/plan", { ...spec, method: "POST", body });
  if (domain)
    plan = await callApi(target, `/v1/plans/${plan.planId}`, { ...spec, method: "PATCH", body: { domain } });
  out.progress(...describe(plan));
  return plan;
}

async function openFree(target: Target, { planId }: Plan, { yes }: OpenOptions): Promise<Report> {
  if (!yes && hasTerminal() && !(await saysYes("\nOpen it on Free?")))
    throw declined("declined", "The shop was not opened.");
  const send = () =>
    callApi(target, "/v1/open-free", {
      method: "POST",
      key: "pluginKey",
      body: { planId },
      answer: OpenedFree,
    });
  // A lost answer would take the owner token with it. Asking again is harmless.
  const opened = await send().catch((error: Failure) =>
    error.exit === "failed" ? send() : Promise.reject(error),
  );
  return reportOpening(target, opened);
}

function refused(error: string, message: string): Failure {
  return new Failure("refused", { error, message, charged: false });
}

function whereToPay({ api }: Target, { planId, domains, packages }: Plan, { domain: asked }: OpenOptions) {
  // A plan lists the domain that was asked for first, as the gateway reads it.
  const chosen = asked ? domains[0] : domains.find(({ available }) => available);
  if (chosen?.available === false)
    throw refused("domain_unavailable", `${chosen.domain} is taken. Choose another --domain.`);
  const whyNot = packages.find(({ id }) => id === "pro")?.unavailableReason;
  if (whyNot || !chosen) throw refused("pro_unavailable", whyNot ?? "Pro is not for sale here.");

  return {
    url: `${api}/x402/open/${planId}?${new URLSearchParams({ domain: chosen.domain })}`,
    body: {},
    planId,
    check({ amount }: Quote) {
      if (`${amount}` === chosen.totalAtomic) return;
      const message = `The plan says ${dollars(chosen.totalUsd)}, but ${formatUsd(amount)} is asked. Nothing was charged.`;
      throw refused("price_differs", message);
    },
  };
}

export async function open(out: Output, sentence: string, options: OpenOptions): Promise<Report> {
  const { pro, domain, owner, country } = options;
  if (domain !== undefined && !pro)
    throw badUsage("--domain needs --pro: a free shop has no domain of its own.");
  const target = findTarget();
  const ownerWallet = owner ?? (await loadWallet(target)).address;
  const body = parseOptions(PlanRequest, { sentence, ownerWallet, country });
  if (!pro) return openFree(target, await draft(out, target, body), options);

  const prepare = async () => whereToPay(target, await draft(out, target, body, domain), options);
  // Each run makes a new plan, and a second try may be worded otherwise, so all openings share one subject.
  return pay(out, target, { subject: "opening", asked: { ...body, domain }, prepare }, options);
}
