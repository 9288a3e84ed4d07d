import { TEXT_LIMITS } from "@awning/contracts";
import { z } from "zod";
import type { Draft } from "./draft.ts";
import { draftFromTemplate } from "./template.ts";
import { clip, tidy } from "./text.ts";

/** Holds a model's proposal to the rules. Undefined when it is unusable. */
export function finalizeDraft({
  sentence,
  proposal,
}: {
  sentence: string;
  proposal: unknown;
}): Draft | undefined {
  const { data } = z.object({ tagline: z.string() }).safeParse(proposal);
  return data && { ...draftFromTemplate(sentence), tagline: clip(tidy(data.tagline), TEXT_LIMITS.tagline) };
}
