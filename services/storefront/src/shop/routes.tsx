import { Hono } from "hono";
import type { Dependencies, PageEnv } from "../context.ts";
import type { Tenant } from "../hosts.ts";
import { Problem } from "../ui/problem.tsx";
import { ShopPage } from "./shop-page.tsx";

const NOTICES = {
  suspended: { status: 403, title: "This shop is paused", message: "It is not taking orders at the moment." },
  closed: { status: 410, title: "This shop has closed", message: "It no longer takes orders." },
} as const;

/** All that a tenant's host serves. It reads only PostgreSQL, so it outlives the gateway and Temporal. */
export function shopRoutes({ directory }: Dependencies) {
  return new Hono<PageEnv & { Bindings: { tenant?: Tenant } }>()
    .get("/robots.txt", (c) => c.text("User-agent: *\nAllow: /\n"))
    .get("/", async (c) => {
      const business = c.env.tenant && (await directory.findBusiness(c.env.tenant));
      if (!business) return c.notFound();
      // Prices, stock and a suspension show at once.
      c.header("Cache-Control", "no-cache");
      if (business.status !== "live") c.header("X-Robots-Tag", "noindex");
      if (business.status === "live" || business.status === "draft")
        return c.render(<ShopPage business={business} />);
      c.status(NOTICES[business.status].status);
      return c.render(<Problem {...NOTICES[business.status]} />);
    });
}
