import type { Rejection } from "../submission.ts";
import { usePage } from "../ui/document.tsx";
import { Alert, Field, Form } from "../ui/form.tsx";
import { hostOf } from "../ui/format.ts";
import { PageHeading, SitePage } from "../ui/site-page.tsx";
import { deskPath } from "./session.ts";

function useShopHost(slug: string): string {
  return hostOf(usePage().links.shop({ slug, domain: null }));
}

export function FindDeskPage({ rejection }: { rejection?: Rejection }) {
  return (
    <SitePage title="Your desk" unlisted>
      <div class="narrow gate">
        <PageHeading title="Your desk">See your orders and change what you sell.</PageHeading>
        <Form action="/desk" rejection={rejection} class="card stack">
          <Alert rejection={rejection} />
          <Field
            name="address"
            label="Your shop’s address"
            inputmode="url"
            required
            spellcheck={false}
            hint={`Such as ${useShopHost("your-shop")}, or your own domain.`}
          />
          <button type="submit" class="button">
            Continue
          </button>
        </Form>
      </div>
    </SitePage>
  );
}

/** It names the shop only by its address: a suspended shop's own words are shown to nobody else. */
export function SignInPage({ slug, rejection }: { slug: string; rejection?: Rejection }) {
  return (
    <SitePage title="Sign in" unlisted>
      <div class="narrow gate">
        <PageHeading title="Sign in">The desk of {useShopHost(slug)}</PageHeading>
        <Form action={`${deskPath(slug)}/sign-in`} rejection={rejection} class="card stack">
          <Alert rejection={rejection} />
          <input name="shop" value={slug} autocomplete="username" hidden />
          <Field
            name="token"
            label="Owner token"
            type="password"
            autocomplete="current-password"
            required
            hint="You got it when the shop opened. It starts with awn_ot_."
          />
          <button type="submit" class="button">
            Sign in
          </button>
        </Form>
      </div>
    </SitePage>
  );
}
