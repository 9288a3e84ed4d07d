import { formatUsd, type Offer } from "@awning/contracts";
import { Copyable } from "../ui/copyable.tsx";
import { atomic, dollars, KIND_LABELS } from "../ui/format.ts";

export function availability({ stock, needsContent }: Offer) {
  if (stock === 0) return "sold_out";
  return needsContent ? "not_ready" : "for_sale";
}

/** The title is the owner's text in a buyer's instruction, so it is quoted and cannot end its quotes. */
function buyPrompt({ title, buyUrl, priceAtomic, shippingUsd, kind }: Offer): string {
  const total = formatUsd(BigInt(priceAtomic) + atomic(shippingUsd ?? 0));
  return [
    `Buy the offer titled ${JSON.stringify(title)} for me over x402 at ${buyUrl} and pay at most ${total} in USDC.`,
    shippingUsd !== undefined && "Ask for my delivery address and send it as shipTo.",
    kind === "booking" && "Ask what time I want and send it as slot.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function offerFacts({ kind, stock, shippingUsd }: Offer): string[] {
  return [
    kind === "booking" ? "Booking, by request" : KIND_LABELS[kind],
    stock ? `${stock.toLocaleString("en")} left` : "",
    shippingUsd === 0 ? "Free shipping" : "",
    shippingUsd ? `${dollars(shippingUsd)} shipping` : "",
  ].filter(Boolean);
}

function Buy({ offer }: { offer: Offer }) {
  const state = availability(offer);
  if (state !== "for_sale")
    return <p class="unavailable">{state === "sold_out" ? "Sold out" : "Coming soon"}</p>;
  return (
    <details class="buy">
      <summary class="button">Buy with your agent</summary>
      <p class="hint">Paste this to an AI agent that has a wallet:</p>
      <Copyable label="Copy prompt">{buyPrompt(offer)}</Copyable>
    </details>
  );
}

export function OfferCard({ offer, isOpen }: { offer: Offer; isOpen: boolean }) {
  return (
    <li class="card offer" id={offer.sku}>
      <div class="about">
        <h3 dir="auto">{offer.title}</h3>
        {offer.description && <p dir="auto">{offer.description}</p>}
        <ul class="row">
          {offerFacts(offer).map((fact) => (
            <li class="tag">{fact}</li>
          ))}
        </ul>
      </div>
      <p class="price">{dollars(offer.priceUsd)}</p>
      {isOpen && <Buy offer={offer} />}
    </li>
  );
}
