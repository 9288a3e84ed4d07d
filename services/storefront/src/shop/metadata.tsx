import { type Business, decimalUsd } from "@awning/contracts";
import { raw } from "hono/html";
import { availability } from "./offer-card.tsx";

const SCHEMA_AVAILABILITY = { for_sale: "InStock", sold_out: "SoldOut", not_ready: "OutOfStock" };

function structuredData({ name, description, tagline, url, city, phone, photos, offers }: Business) {
  return {
    "@context": "https://schema.org",
    "@type": city ? "LocalBusiness" : "OnlineStore",
    name,
    slogan: tagline,
    description,
    url,
    image: photos.map((photo) => photo.url),
    telephone: phone ?? undefined,
    address: city ? { "@type": "PostalAddress", addressLocality: city } : undefined,
    makesOffer: offers.map((offer) => ({
      "@type": "Offer",
      sku: offer.sku,
      name: offer.title,
      description: offer.description,
      url: new URL(`#${offer.sku}`, url).href,
      price: decimalUsd(BigInt(offer.priceAtomic)),
      priceCurrency: "USD",
      availability: `https://schema.org/${SCHEMA_AVAILABILITY[availability(offer)]}`,
    })),
  };
}

/** What search engines and link previews read of an open shop. */
export function Metadata({ business }: { business: Business }) {
  const [photo] = business.photos;
  // With no `<` left in it, no text can end the script element.
  const json = JSON.stringify(structuredData(business)).replaceAll("<", "\\u003c");
  return (
    <>
      <link rel="canonical" href={business.url} />
      <meta property="og:type" content="website" />
      <meta property="og:title" content={business.name} />
      <meta property="og:description" content={business.tagline || business.description} />
      <meta property="og:url" content={business.url} />
      {photo && <meta property="og:image" content={photo.url} />}
      {photo && <meta property="og:image:alt" content={photo.alt} />}
      <meta name="twitter:card" content={photo ? "summary_large_image" : "summary"} />
      <script type="application/ld+json">{raw(json)}</script>
    </>
  );
}
