/** A provider's failure. Its text is for logs and operators, never for a buyer. */
export class ProviderError extends Error {
  readonly provider: string;
  /** True when the provider said no and did nothing. False when a retry may work, or the outcome is unknown. */
  readonly refused: boolean;
  /** The provider's own code, where it gave one. */
  readonly code: string | undefined;
  readonly retryAfterMs: number | undefined;

  constructor(
    message: string,
    facts: { provider: string; refused: boolean; code?: string; retryAfterMs?: number; cause?: unknown },
  ) {
    super(`${facts.provider}: ${message}`, { cause: facts.cause });
    this.name = "ProviderError";
    this.provider = facts.provider;
    this.refused = facts.refused;
    this.code = facts.code;
    this.retryAfterMs = facts.retryAfterMs;
  }
}
