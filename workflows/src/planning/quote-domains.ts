import { askUntil } from "./ask-until.ts";

/** Prices domains for a business that already has a draft or a shop. Nothing when the registrar does not answer. */
export function quoteDomains(request: { businessId: string; domains: string[] }) {
  return askUntil(Date.now() + 5_000, (ask) => ask.priceDomains(request));
}
