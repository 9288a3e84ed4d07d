import { Refusal } from "@awning/contracts";
import { screenName, screenText } from "@awning/drafting";

type Text = string | null | undefined;

/** Refuses what the acceptable use policy forbids. Pass whichever parts are new. */
export function enforcePolicy(content: {
  name?: string;
  sentence?: Text;
  tagline?: Text;
  description?: Text;
  city?: Text;
  offers?: Array<{ title?: Text; description?: Text }>;
}): void {
  const { name, sentence, tagline, description, city, offers = [] } = content;
  const texts = [
    sentence,
    tagline,
    description,
    city,
    ...offers.flatMap((offer) => [offer.title, offer.description]),
  ];
  const violation = [name && screenName(name), ...texts.map((text) => text && screenText(text))].find(
    Boolean,
  );
  if (violation) throw new Refusal("policy_blocked", violation.message, { category: violation.category });
}
