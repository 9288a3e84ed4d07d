import { type Business, invalidField, parseInput, Reference, Refusal } from "@awning/contracts";
import { type Context, Hono } from "hono";
import type { Dependencies, PageEnv } from "../context.ts";
import type { OwnerApi } from "../gateway/client.ts";
import { resolveAddress } from "../hosts.ts";
import { confidential } from "../page-app.tsx";
import { type FormValues, orRefusal, type Rejection, readForm, reject } from "../submission.ts";
import { withQuery } from "../ui/format.ts";
import { readOffer } from "../ui/offer-fields.tsx";
import { DeskPage, type Outcome } from "./desk-page.tsx";
import { FindDeskPage, SignInPage } from "./entry-pages.tsx";
import { deskPath, sessionToken, signIn, signOut } from "./session.ts";

const ORDERS_TO_A_PAGE = 20;

type DeskEnv = PageEnv & { Variables: { business: Business; owner: OwnerApi } };

function isWrongToken(result: unknown): boolean {
  return result instanceof Refusal && (result.code === "unauthorized" || result.code === "forbidden");
}

async function showDesk(c: Context<DeskEnv>, rejection?: Rejection) {
  const { business, owner } = c.var;
  const { cursor, done } = c.req.query();
  // Nothing is shown until this call has proved the token.
  const page = await orRefusal(owner.listOrders({ limit: ORDERS_TO_A_PAGE, cursor }));
  if (isWrongToken(page)) {
    signOut(c, business.slug);
    return c.redirect(deskPath(business.slug), 303);
  }
  if (page instanceof Refusal) throw page;
  return c.render(
    <DeskPage business={business} page={page} cursor={cursor} done={done} rejection={rejection} />,
  );
}

/** Makes one change as the owner, and leads back to the same page of the desk. */
async function change(c: Context<DeskEnv>, done: Outcome, act: (values: FormValues) => Promise<unknown>) {
  const values = await readForm(c);
  const result = await orRefusal(act(values));
  if (result instanceof Refusal) return showDesk(c, reject(c, { refusal: result, values }));
  return c.redirect(withQuery(deskPath(c.var.business.slug), { done, cursor: values.cursor }), 303);
}

export function deskRoutes({ directory, gateway, links }: Dependencies) {
  const siteHost = new URL(links.site).hostname;
  return new Hono<DeskEnv>()
    .use(confidential)
    .get("/", (c) => c.render(<FindDeskPage />))
    .post("/", async (c) => {
      const values = await readForm(c);
      const tenant = resolveAddress(values.address ?? "", siteHost);
      const business = tenant && (await directory.findBusiness(tenant));
      if (business && business.status !== "draft") return c.redirect(deskPath(business.slug), 303);
      const refusal = invalidField("address", "no open shop has this address");
      return c.render(<FindDeskPage rejection={reject(c, { refusal, values })} />);
    })
    .use("/:slug/*", async (c, next) => {
      const business = await directory.findBusiness({ slug: parseInput(Reference, c.req.param("slug")) });
      if (!business || business.status === "draft") return c.notFound();
      c.set("business", business);
      return next();
    })
    .post("/:slug/sign-in", async (c) => {
      const { slug } = c.var.business;
      const values = await readForm(c);
      const token = values.token?.trim().slice(0, 200) ?? "";
      const proof = await orRefusal(gateway.asOwner({ slug, token }).listOrders({ limit: 1 }));
      if (proof instanceof Refusal) {
        const refusal = isWrongToken(proof)
          ? invalidField("token", "this is not the shop’s owner token")
          : proof;
        return c.render(<SignInPage slug={slug} rejection={reject(c, { refusal, values })} />);
      }
      signIn(c, { slug, token });
      return c.redirect(deskPath(slug), 303);
    })
    .post("/:slug/sign-out", (c) => {
      signOut(c, c.var.business.slug);
      return c.redirect(deskPath(c.var.business.slug), 303);
    })
    .use("/:slug/*", async (c, next) => {
      const { slug } = c.var.business;
      const token = sessionToken(c);
      if (!token) {
        c.status(c.req.method === "POST" ? 403 : 200);
        return c.render(<SignInPage slug={slug} />);
      }
      c.set("owner", gateway.asOwner({ slug, token }));
      return next();
    })
    .get("/:slug", (c) => showDesk(c))
    .post("/:slug/orders/:id/fulfil", (c) =>
      change(c, "fulfilled", () => c.var.owner.fulfil(c.req.param("id"))),
    )
    .post("/:slug/offers", (c) => change(c, "added", (values) => c.var.owner.addOffer(readOffer(values))))
    .post("/:slug/offers/:sku", (c) =>
      change(c, "changed", ({ priceUsd, content }) =>
        c.var.owner.changeOffer(c.req.param("sku"), { priceUsd, content: content?.trim() || undefined }),
      ),
    )
    .post("/:slug/offers/:sku/remove", (c) =>
      change(c, "removed", () => c.var.owner.removeOffer(c.req.param("sku"))),
    );
}
