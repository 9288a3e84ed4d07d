import type { Category } from "@awning/contracts";
import pluralize from "pluralize";
import type { Reading } from "./reading/read-sentence.ts";
import { readSubject } from "./reading/trade.ts";
import { capitalize, clip, hasLetters, titleCase } from "./text.ts";
import type { Trade } from "./trades/trade.ts";

export type ShopTrade = Omit<Trade, "words" | "abroad" | "subjects"> & { category: Category };

const LONGEST_TOPIC = 40;

/** Stands in for a trade that is not in the tables, from the owner's own words. */
function improvisedTrade({ lead, prices, rest, inEnglish }: Reading): ShopTrade {
  const opening = inEnglish ? "" : rest.split(/[,.:;¤⌂§]/).find(hasLetters);
  const topic = clip((lead?.topic || opening || prices[0]?.thing || "").trim(), LONGEST_TOPIC);
  const label = titleCase(topic.replace(/^(?:custom|handmade|homemade) /, "")) || "Shop";
  const shared = {
    names: [label, label.includes(" ") ? label : `The ${topic ? pluralize.singular(label) : "Corner"} Shop`],
    tagline: lead ? `Your place for ${topic}.` : "Come in and take a look.",
    does: "is open for orders",
  } satisfies Partial<ShopTrade>;
  if (lead?.isSelling)
    return {
      ...shared,
      category: "retail",
      palette: "clay",
      invitation: "Order online, or tell us what you are looking for.",
      offers: [
        [capitalize(topic), 25, "product", "Name your choice in the order note."],
        ["Set of three", 68, "product", "For yourself or to give away."],
        ["Custom order", 60, "service", "Describe what you have in mind."],
      ],
    };
  return {
    ...shared,
    category: "other",
    palette: "lagoon",
    invitation: "Tell us what you need and we will take it from there.",
    offers: [
      [capitalize(topic) || "Standard order", 50, "service", "Describe what you need in the order note."],
      ["Consultation", 25, "booking", "Talk it through before you decide."],
      ["Custom request", 100, "service", "For something larger or out of the ordinary."],
    ],
  };
}

/** The owner's trade, with the subject that they named written into its texts. */
export function tradeFor(reading: Reading): ShopTrade {
  const { trade, name, rest } = reading;
  if (!trade) return improvisedTrade(reading);
  const subject = readSubject(trade.subjects ?? "", `${rest} ${name?.text ?? ""}`);
  const fill = (text: string) => text.replace("{subject}", subject).replace("{Subject}", capitalize(subject));
  const [label, alone] = trade.names;
  const isParticular = label.includes("{") && !trade.subjects?.startsWith(subject) && titleCase(fill(label)).includes(" ");
  return {
    ...trade,
    names: [titleCase(fill(label)), isParticular ? titleCase(fill(label)) : alone],
    does: fill(trade.does).replace(/\ba (?=[aeiou])/, "an "),
    offers: trade.offers.map(([title, usd, kind, description]) => [fill(title), usd, kind, fill(description)]) as Trade["offers"],
  };
}
