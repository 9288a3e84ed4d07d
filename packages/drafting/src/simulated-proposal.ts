import { numberUsd } from "@awning/contracts";
import { type Proposal, sentenceOf } from "./model-request.ts";
import { draftFromTemplate } from "./template.ts";

/** What the sandbox's model replies to `modelRequest(...).user`: the template's draft, in the model's schema. */
export function simulatedProposal(userMessage: string): unknown {
  const { city, offers, ...shop } = draftFromTemplate(sentenceOf(userMessage));
  return {
    ...shop,
    city: city ?? "",
    offers: offers.map(({ title, description, kind, price }) => ({
      title,
      description,
      kind,
      priceUsd: numberUsd(price),
    })),
  } satisfies Proposal;
}
