import { usePage } from "./document.tsx";
import { HOUSE_PALETTE, Shopfront } from "./shopfront.tsx";
import { PageHeading, SitePage } from "./site-page.tsx";

const WORDING: Record<number, { title: string; message?: string }> = {
  403: {
    title: "That was not allowed",
    message: "Forms work only from Awning’s own pages. Nothing was changed.",
  },
  404: {
    title: "Nothing at this address",
    message: "Check the spelling, or look for the shop in the directory.",
  },
  410: { title: "This is no longer here" },
  413: {
    title: "That was too much to send",
    message: "Go back, shorten the longest text and send it again.",
  },
  500: { title: "Something broke on our side" },
  503: { title: "Back in a moment" },
};

/** A page with nothing to show but why. */
export function Problem({ status, title, message }: { status: number; title?: string; message?: string }) {
  const heading = title ?? WORDING[status]?.title ?? "That did not work";
  const { siteOrigin } = usePage();
  return (
    <SitePage title={heading} unlisted>
      <div class="problem">
        <Shopfront palette={HOUSE_PALETTE} category="other" shuttered />
        <PageHeading title={heading}>{message ?? WORDING[status]?.message}</PageHeading>
        <p class="row">
          <a class="button" href={`${siteOrigin}/directory`}>
            Browse the shops
          </a>
          <a class="button quiet" href={`${siteOrigin}/`}>
            Open your own
          </a>
        </p>
      </div>
    </SitePage>
  );
}
