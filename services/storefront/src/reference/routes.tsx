import { Hono } from "hono";
import type { Dependencies, PageEnv } from "../context.ts";
import { ReferencePage } from "./reference-page.tsx";

export function referenceRoutes({ gateway }: Dependencies) {
  return new Hono<PageEnv>().get("/docs", async (c) =>
    c.render(<ReferencePage document={await gateway.openApi()} />),
  );
}
