import {
  ATOMIC_PER_DOLLAR,
  type Category,
  type OfferKind,
  type Palette,
  type PriceCheck,
} from "@awning/contracts";

export interface DraftOffer {
  title: string;
  description: string;
  kind: Exclude<OfferKind, "api">;
  price: bigint;
  priceCheck?: PriceCheck;
}

export interface Draft {
  name: string;
  tagline: string;
  description: string;
  category: Category;
  city: string | null;
  palette: Palette;
  offers: DraftOffer[];
}

export const OFFER_LIMITS = { fewest: 3, most: 5, title: 60, description: 200 } as const;
export const MIN_DRAFT_PRICE = ATOMIC_PER_DOLLAR;
