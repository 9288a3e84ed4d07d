import type { Finding } from "@awning/contracts";
import { checkProvider, createProviders, providerSettings } from "@awning/providers";
import { deadlineIn } from "@awning/runtime";
import { z } from "zod";
import { givenSettings } from "./input.ts";

const CHECK_MS = 10_000;

/** The checks are under no rate limit, so they need no database to count in. */
const limiter = async () => 0;

/** For when no worker answers: checks the provider settings of this shell and .env, as a worker would read them. */
export async function checkOwnSettings(): Promise<Finding[]> {
  const money = (givenSettings.AWNING_API_URL && givenSettings.AWNING_MONEY) || "local";
  const parsed = z.object(providerSettings).safeParse({ ...givenSettings, AWNING_MONEY: money });
  if (!parsed.success) {
    return parsed.error.issues.map(({ path, message }) => ({
      name: path.join("."),
      status: "fail",
      detail: message,
      fix: "Correct it in the environment or in .env: no worker starts with it.",
    }));
  }

  const providers = createProviders({ settings: parsed.data, limiter });
  // What would be simulated has no key to check.
  const real = providers.adapters.filter(
    ({ mode, missing }) => mode !== "simulated" && !missing.includes("AWNING_SANDBOX_URL"),
  );
  const findings = await Promise.all(
    real.map((adapter) => checkProvider(providers, adapter, deadlineIn(CHECK_MS))),
  );
  return findings.map((finding) => ({ ...finding, detail: `with the settings here: ${finding.detail}` }));
}
