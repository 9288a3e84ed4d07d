import type { Business } from "@awning/contracts";
import { raw } from "hono/html";
import { parsePhoneNumberFromString } from "libphonenumber-js";
import { Brand, MoneyNote } from "../ui/brand.tsx";
import { Document, usePage } from "../ui/document.tsx";
import { Photo, Picture } from "../ui/picture.tsx";
import { TradeLine } from "../ui/trade-line.tsx";
import { Metadata } from "./metadata.tsx";
import { OfferCard } from "./offer-card.tsx";
import { themeCss } from "./theme.ts";

/** Past this many characters, a name is set smaller. */
const LONG_NAME = 26;

function Hero({ business, isOpen }: { business: Business; isOpen: boolean }) {
  const { name, tagline, phone } = business;
  return (
    <header class="wrap hero">
      <div>
        <TradeLine business={business} />
        <h1 dir="auto" class={name.length > LONG_NAME ? "long" : undefined}>
          {name}
        </h1>
        {tagline && (
          <p class="lede" dir="auto">
            {tagline}
          </p>
        )}
        <p class="row">
          <a class="button" href="#_offers">
            See what’s on offer
          </a>
          {isOpen && phone && (
            <a class="button quiet" href={`tel:${phone}`}>
              Call {parsePhoneNumberFromString(phone)?.formatInternational() ?? phone}
            </a>
          )}
        </p>
      </div>
      <Picture business={business} />
    </header>
  );
}

function About({ business, isOpen }: { business: Business; isOpen: boolean }) {
  return (
    <div class="aside">
      {business.description && (
        <section>
          <h2>About</h2>
          <p class="story" dir="auto">
            {business.description}
          </p>
        </section>
      )}
      {business.photos.slice(1).map((photo) => (
        <div class="picture">
          <Photo photo={photo} lazy />
        </div>
      ))}
      {isOpen && (
        <section class="how">
          <h2>How buying works</h2>
          <ol>
            <li>Choose an offer and give its prompt to your AI agent.</li>
            <li>The agent pays in USDC, a digital dollar, straight to this shop’s wallet.</li>
            <li>You get a receipt, and a code to show the shop.</li>
          </ol>
        </section>
      )}
    </div>
  );
}

/** An open shop, or the preview of a draft, which nobody can buy from or contact. */
export function ShopPage({ business }: { business: Business }) {
  const { name, tagline, description, palette, offers } = business;
  const isOpen = business.status === "live";
  const head = (
    <>
      <meta name="theme-color" content={palette.primary} />
      <style nonce={usePage().secureHeadersNonce}>{raw(themeCss(palette))}</style>
      {isOpen && <Metadata business={business} />}
    </>
  );
  return (
    <Document
      title={tagline ? `${name} · ${tagline}` : name}
      description={description}
      sheet="shop"
      unlisted={!isOpen}
      head={head}
    >
      {!isOpen && (
        <aside class="ribbon" aria-label="Status">
          Preview: not open yet
        </aside>
      )}
      <div class="awning" />
      <Hero business={business} isOpen={isOpen} />
      <main class="wrap counter">
        {/* No sku starts with an underscore, so this id is never also an offer's. */}
        <section id="_offers">
          <h2>On offer</h2>
          {offers.length === 0 && (
            <p class="empty">Nothing is for sale just now. Please look in again soon.</p>
          )}
          <ul class="stack">
            {offers.map((offer) => (
              <OfferCard offer={offer} isOpen={isOpen} />
            ))}
          </ul>
        </section>
        <About business={business} isOpen={isOpen} />
      </main>
      <footer class="wrap colophon">
        <Brand>Opened with Awning</Brand>
        <MoneyNote />
      </footer>
    </Document>
  );
}
