import type { Business, Offer } from "@awning/contracts";
import { offerFacts } from "../shop/offer-card.tsx";
import type { Rejection } from "../submission.ts";
import { Form } from "../ui/form.tsx";
import { ContentField, OfferFields, PriceField } from "../ui/offer-fields.tsx";
import { deskPath } from "./session.ts";

function OfferRow({ offer, action, rejection }: { offer: Offer; action: string; rejection?: Rejection }) {
  return (
    <li class="stack">
      <div>
        <h3 dir="auto">{offer.title}</h3>
        <p class="hint">{[...offerFacts(offer), ...(offer.stock === 0 ? ["Sold out"] : [])].join(" · ")}</p>
      </div>
      <Form action={action} rejection={rejection} class="reprice">
        {offer.kind === "digital" && <ContentField offer={offer} />}
        <PriceField offer={offer} />
        <button type="submit" class="button quiet">
          Save
        </button>
      </Form>
      <details class="more">
        <summary>Remove</summary>
        <form method="post" action={`${action}/remove`}>
          <button type="submit" class="button small">
            Yes, remove this offer
          </button>
        </form>
      </details>
    </li>
  );
}

export function Offers({ business, rejection }: { business: Business; rejection?: Rejection }) {
  const action = `${deskPath(business.slug)}/offers`;
  return (
    <section class="stack offers">
      <h2>Offers</h2>
      {business.offers.length > 0 && (
        <ul class="card ruled">
          {business.offers.map((offer) => (
            <OfferRow offer={offer} action={`${action}/${offer.sku}`} rejection={rejection} />
          ))}
        </ul>
      )}
      <details class="card more" open={rejection?.action === action}>
        <summary>Add an offer</summary>
        <Form action={action} rejection={rejection} class="stack">
          <OfferFields />
          <button type="submit" class="button">
            Add offer
          </button>
        </Form>
      </details>
    </section>
  );
}
