import type { Context } from "hono";
import { z } from "zod";
import { jsonBody } from "../simulator.ts";
import type { Domain, State } from "../state.ts";
import type { Store } from "../store.ts";
import { createCheckouts } from "./checkouts.ts";
import { type Listing, listingOf } from "./market.ts";
import { porkbunError, read, success } from "./replies.ts";

const Order = z.object({
  cost: z.int().nonnegative(),
  agreeToTerms: z.literal("yes"),
  dryRun: z.boolean().optional(),
  payWith: z.literal("usdc").optional(),
  usdcCheckoutId: z.string().optional(),
});

const PARKING = "pixie.porkbun.com";
const porkbunDate = (date: Date) => date.toISOString().slice(0, 19).replace("T", " ");

/** `cents` is undefined for a quote. */
function requireForSale(state: State, domain: string, cents: number | undefined): Listing {
  const listing = listingOf(state, domain);
  if (!listing || /\.(us|ca|eu|au)$/.test(domain)) {
    throw porkbunError("INVALID_DOMAIN", `${domain} cannot be registered through the API.`);
  }
  if (!listing.available || listing.premium)
    throw porkbunError("DOMAIN_NOT_AVAILABLE", `${domain} is not available.`);
  if (cents !== undefined && cents !== listing.cents) {
    throw porkbunError("COST_MISMATCH", `The cost is ${listing.cents} cents, not ${cents}.`);
  }
  if (listing.cents > 10_000) throw porkbunError("ORDER_TOO_LARGE", "An API order is at most $100.");
  return listing;
}

function register(state: State, domain: string, { cents, years }: Listing, paidWith: Domain["paidWith"]) {
  if (state.balanceCents < cents)
    throw porkbunError("INSUFFICIENT_FUNDS", "The account's credit is too low.");
  const expiry = new Date();
  expiry.setUTCFullYear(expiry.getUTCFullYear() + years);
  const orderId = ++state.lastId;
  state.balanceCents -= cents;
  state.domains.push({
    domain,
    orderId,
    cents,
    paidWith,
    autoRenew: 1,
    createDate: porkbunDate(new Date()),
    expireDate: porkbunDate(expiry),
  });
  state.dnsRecords.push(
    { id: String(++state.lastId), domain, name: domain, type: "ALIAS", content: PARKING, ttl: "600" },
    { id: String(++state.lastId), domain, name: `*.${domain}`, type: "CNAME", content: PARKING, ttl: "600" },
  );
  return success({ domain, cost: cents, orderId, balance: state.balanceCents });
}

function preview(state: State, domain: string, order: z.output<typeof Order>) {
  const { cents, years } = requireForSale(state, domain, order.cost || undefined);
  const sufficientFunds = order.payWith === "usdc" || state.balanceCents >= cents;
  return success({
    dryRun: true,
    wouldSucceed: sufficientFunds,
    operation: "registration",
    domain,
    cost: cents,
    duration: years,
    balance: state.balanceCents,
    sufficientFunds,
    withinMonthlySpendLimit: true,
    message: sufficientFunds ? "This order would succeed." : "The account's credit is too low.",
  });
}

/** The handler of `/domain/create`. */
export function orderHandler(deps: { store: Store; facilitatorUrl: string }) {
  const { store } = deps;
  const checkouts = createCheckouts(deps);

  return async (c: Context): Promise<Response> => {
    const domain = c.req.param("domain")?.toLowerCase() ?? "";
    const order = read(Order, await jsonBody(c));
    if (order.dryRun) return preview(store.state, domain, order);

    const terms = { domain, cents: order.cost };
    const buy = (paidWith: Domain["paidWith"]) =>
      store.change((state) => register(state, domain, requireForSale(state, domain, order.cost), paidWith));
    if (!order.payWith) return buy("credit");

    const open = checkouts.findOpen(terms);
    if (!open || open.status === "unpaid") requireForSale(store.state, domain, order.cost);
    if (order.usdcCheckoutId && order.usdcCheckoutId !== open?.id) {
      throw porkbunError("INVALID_REQUEST", "usdcCheckoutId is not this order's checkout.");
    }
    const checkout = open ?? checkouts.open(terms);
    await checkouts.collect(checkout, { signature: c.req.header("payment-signature"), url: c.req.url });
    // The payment becomes credit, and stays so if the domain has gone in the meantime.
    store.change((state) => {
      if (checkout.status === "paid") state.balanceCents += checkout.cents;
      checkout.status = "spent";
    });
    return buy("usdc");
  };
}
