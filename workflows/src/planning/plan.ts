import type { Activities, PlanOutcome } from "@awning/activities";
import { proxyLocalActivities, startChild } from "@temporalio/workflow";
import { DETACHED } from "../start-once.ts";
import { askUntil } from "./ask-until.ts";

/** Counted from the request's arrival. They leave time to store the plan and answer within 6.5 s. */
const PROVIDERS_MS = 5_000;
const SECOND_PRICING_MS = 5_800;

// Not for ever: the owner is waiting, and the request is withdrawn when the gateway gives up.
const drafts = proxyLocalActivities<Activities>({
  scheduleToCloseTimeout: "5s",
  retry: { initialInterval: "100ms", maximumAttempts: 3 },
});

/** Makes a plan from a stored request. Whatever a provider fails to give, the plan does without. */
export async function plan({ planId, askedAt }: { planId: string; askedAt: number }): Promise<PlanOutcome> {
  const { domains, country, modelMs } = await drafts.draftFromTemplate({ planId });
  const price = (names: string[], ms: number) =>
    askUntil(askedAt + ms, (ask) => ask.priceDomains({ domains: names }));
  const templatePricing = price(domains, PROVIDERS_MS);

  async function draftWithModel() {
    const names = await askUntil(askedAt + modelMs, (ask) => ask.draftWithModel({ planId }));
    const renamed = names && names.join() !== domains.join();
    return names && { quotes: await (renamed ? price(names, SECOND_PRICING_MS) : templatePricing) };
  }

  const [templateQuotes, model, numbers = []] = await Promise.all([
    templatePricing,
    draftWithModel(),
    askUntil(askedAt + PROVIDERS_MS, (ask) => ask.searchNumbers({ country })),
  ]);

  // Name and domains must agree, so a new name whose domains have no price gives way to the template's.
  const useModelDraft = model !== undefined && (Boolean(model.quotes?.length) || !templateQuotes?.length);
  const quotes = (useModelDraft ? model.quotes : templateQuotes) ?? [];
  const outcome = await drafts.storePlan({ planId, useModelDraft, domains: quotes, numbers });

  if ("businessId" in outcome) {
    await startChild("photos", {
      ...DETACHED,
      workflowId: `photos-${outcome.businessId}`,
      staticSummary: "Draw a shop's photos",
      args: [outcome],
    });
  }
  return outcome;
}
