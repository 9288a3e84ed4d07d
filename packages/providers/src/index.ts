export { checkProvider } from "./check-provider.ts";
export { type AdapterStatus, createProviders, type Providers } from "./create-providers.ts";
export type * from "./ports.ts";
export { ProviderError } from "./provider-error.ts";
export { SANDBOX_CREDENTIALS } from "./sandbox-credentials.ts";
export { type ProviderSettings, providerSettings } from "./settings.ts";
