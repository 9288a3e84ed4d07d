import { domainToASCII } from "node:url";
import { invalidField } from "@awning/contracts";
import type { Plan } from "@awning/db";
import { parse } from "tldts";

/** A registrar's answer, fixed when the plan is made. The charge comes from this and from nothing later. */
export type DomainQuote = { domain: string; available: boolean; cents: number; renewalCents: number };

export function quotesOf(plan: Pick<Plan, "domains">): DomainQuote[] {
  return plan.domains as DomainQuote[];
}

/** The three that a plan shows: those for sale first, each kind in the order given. */
export function bestQuotes(quotes: DomainQuote[]): DomainQuote[] {
  return quotes.toSorted((a, b) => Number(b.available) - Number(a.available)).slice(0, 3);
}

/** Quotes, brackets and invisible characters anywhere, and the sentence's punctuation at the end. */
const PASTED_WITH_IT = /["'`<>()\p{Pi}\p{Pf}\p{Cf}]|[,;!]$/gu;

/** Reads a domain as people type or paste it: `https://www.Café.com/` is `xn--caf-dma.com`. */
export function readDomain(typed: string): string {
  const pasted = typed.normalize("NFKC").replaceAll("。", ".").replace(PASTED_WITH_IT, "");
  const { hostname, domain, subdomain, isIcann } = parse(pasted);
  const ascii = domainToASCII(domain ?? "");
  if (!hostname || !isIcann || !/^[a-z0-9][a-z0-9.-]+$/.test(ascii)) {
    throw invalidField("domain", "must be a domain such as example.com");
  }
  if (subdomain && subdomain !== "www")
    throw invalidField("domain", `must be a whole domain, such as ${domain}`);
  return ascii;
}
