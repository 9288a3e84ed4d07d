import { BusinessQuery, parseInput } from "@awning/contracts";
import { Hono } from "hono";
import type { Dependencies, PageEnv } from "../context.ts";
import { DirectoryPage } from "./directory-page.tsx";
import { LandingPage } from "./landing-page.tsx";
import { LivePage } from "./live-page.tsx";

const SHOPS_TO_A_PAGE = 18;
const LIVE_EVENTS = 40;

/** The site's public pages. */
export function siteRoutes({ directory }: Dependencies) {
  return new Hono<PageEnv>()
    .get("/", (c) => c.render(<LandingPage />))
    .get("/robots.txt", (c) => c.text("User-agent: *\nDisallow: /plans/\nDisallow: /desk/\n"))
    .get("/directory", async (c) => {
      const query = parseInput(BusinessQuery, { ...c.req.query(), limit: SHOPS_TO_A_PAGE });
      return c.render(<DirectoryPage query={query} page={await directory.listBusinesses(query)} />);
    })
    .get("/live", async (c) => c.render(<LivePage events={await directory.liveEvents(LIVE_EVENTS)} />));
}
