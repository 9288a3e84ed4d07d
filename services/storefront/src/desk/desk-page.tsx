import type { Business, OrderPage } from "@awning/contracts";
import type { Rejection } from "../submission.ts";
import { Alert } from "../ui/form.tsx";
import { hostOf } from "../ui/format.ts";
import { SitePage } from "../ui/site-page.tsx";
import { Offers } from "./offers.tsx";
import { Orders } from "./orders.tsx";
import { deskPath } from "./session.ts";

const OUTCOMES = {
  fulfilled: "The order is marked as fulfilled.",
  added: "The offer is added to your shop.",
  changed: "The offer is updated.",
  removed: "The offer is removed.",
};
export type Outcome = keyof typeof OUTCOMES;

export function DeskPage({
  business,
  page,
  cursor,
  done = "",
  rejection,
}: {
  business: Business;
  page: OrderPage;
  cursor?: string;
  done?: string;
  rejection?: Rejection;
}) {
  const { slug, name, url, salesCount, status } = business;
  return (
    <SitePage title={`${name}: desk`} unlisted>
      <div class="page-heading desk-heading">
        <div>
          <p class="eyebrow">
            {business.package} · {status === "live" ? "open" : status} · {salesCount.toLocaleString("en")}{" "}
            {salesCount === 1 ? "sale" : "sales"}
          </p>
          <h1 dir="auto">{name}</h1>
          <a href={url}>{hostOf(url)}</a>
        </div>
        <form method="post" action={`${deskPath(slug)}/sign-out`}>
          <button type="submit" class="button quiet small">
            Sign out
          </button>
        </form>
      </div>
      {Object.hasOwn(OUTCOMES, done) && (
        <p class="notice good" role="status">
          {OUTCOMES[done as Outcome]}
        </p>
      )}
      <Alert rejection={rejection} />
      <div class="desk">
        <Orders slug={slug} page={page} cursor={cursor} />
        <Offers business={business} rejection={rejection} />
      </div>
    </SitePage>
  );
}
