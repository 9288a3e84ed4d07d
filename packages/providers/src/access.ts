// Simulated never meets real. This is the one place that decides which of the two an adapter talks to.
import { type CredentialName, SANDBOX_CREDENTIALS } from "./sandbox-credentials.ts";
import type { ProviderSettings, VoiceSettings } from "./settings.ts";

const PROVIDERS = {
  porkbun: { urlName: "AWNING_PORKBUN_URL", sandboxPath: "/porkbun/api/json/v3", buysThings: true },
  vercel: { urlName: "AWNING_VERCEL_URL", sandboxPath: "/vercel", buysThings: true },
  twilio: { urlName: "AWNING_TWILIO_URL", sandboxPath: "/twilio", buysThings: true },
  elevenlabs: { urlName: "AWNING_ELEVENLABS_URL", sandboxPath: "/elevenlabs", buysThings: true },
  anthropic: { urlName: "AWNING_ANTHROPIC_URL", sandboxPath: "/anthropic", buysThings: false },
  openrouter: { urlName: "AWNING_OPENROUTER_URL", sandboxPath: "/openrouter/api/v1", buysThings: false },
  "ai-gateway": { urlName: "AWNING_AI_GATEWAY_URL", sandboxPath: "/ai-gateway/v1", buysThings: false },
} as const;
type Provider = keyof typeof PROVIDERS;

/** Where to call, and as whom. */
export interface Account<Name extends CredentialName> {
  mode: "live" | "simulated";
  url: string;
  credentials: Record<Name, string>;
}

export type Access<Name extends CredentialName> = Account<Name> | { mode: "missing"; missing: string[] };

export function chooseAccess<Chosen extends Provider, Name extends CredentialName>(
  settings: VoiceSettings &
    Partial<Pick<ProviderSettings, NoInfer<Name>>> &
    Record<(typeof PROVIDERS)[NoInfer<Chosen>]["urlName"], string>,
  provider: Chosen,
  names: Name[],
): Access<Name> {
  const { sandboxPath, buysThings } = PROVIDERS[provider];
  const urlName: (typeof PROVIDERS)[Chosen]["urlName"] = PROVIDERS[provider].urlName;
  const given: Partial<Record<Name, string>> = settings;
  const sandboxUrl = settings.AWNING_SANDBOX_URL;
  const realMoney = settings.AWNING_MONEY === "real";
  const from = (source: typeof given) =>
    Object.fromEntries(names.map((name) => [name, source[name]])) as Record<Name, string>;

  const wantsLive = buysThings ? settings.AWNING_REAL_PROVIDERS : names.some((name) => given[name]);
  if (!realMoney && !wantsLive) {
    if (!sandboxUrl) return { mode: "missing", missing: ["AWNING_SANDBOX_URL"] };
    return { mode: "simulated", url: sandboxUrl + sandboxPath, credentials: from(SANDBOX_CREDENTIALS) };
  }

  const url: string = settings[urlName];
  const missing: string[] = names.filter((name) => {
    const value = given[name];
    return !value || (realMoney && isMakeBelieve(name, value));
  });
  if (sandboxUrl && new URL(url).origin === new URL(sandboxUrl).origin) missing.push(urlName);
  return missing.length > 0 ? { mode: "missing", missing } : { mode: "live", url, credentials: from(given) };
}

/** Porkbun serves its own sandbox on its production URL, and tells the two apart by the key. */
function isMakeBelieve(name: CredentialName, value: string): boolean {
  return value === SANDBOX_CREDENTIALS[name] || value.startsWith("pk1_sb_");
}
