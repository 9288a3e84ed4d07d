/** Why a payment is refused, in the spelling of the reference facilitator. */
export const REASONS = {
  invalidRequest: "invalid_request",
  invalidPayload: "invalid_payload",
  unsupportedScheme: "unsupported_scheme",
  invalidNetwork: "invalid_network",
  unsupportedAsset: "unsupported_asset",
  networkMismatch: "invalid_exact_evm_network_mismatch",
  missingDomain: "invalid_exact_evm_missing_eip712_domain",
  tokenNameMismatch: "invalid_exact_evm_token_name_mismatch",
  tokenVersionMismatch: "invalid_exact_evm_token_version_mismatch",
  recipientMismatch: "invalid_exact_evm_recipient_mismatch",
  valueMismatch: "invalid_exact_evm_payload_authorization_value_mismatch",
  notYetValid: "invalid_exact_evm_payload_authorization_valid_after",
  expiring: "invalid_exact_evm_payload_authorization_valid_before",
  signature: "invalid_exact_evm_signature",
  undeployedWallet: "invalid_exact_evm_payload_undeployed_smart_wallet",
  nonceUsed: "invalid_exact_evm_nonce_already_used",
  insufficientBalance: "invalid_exact_evm_insufficient_balance",
  simulationFailed: "invalid_exact_evm_transaction_simulation_failed",
  overCap: "sponsor_cap_reached",
  // These three are not refusals: the payment may still land.
  transactionFailed: "invalid_exact_evm_transaction_failed",
  pending: "settlement_pending",
  duplicate: "duplicate_settlement",
} as const;

export type Reason = (typeof REASONS)[keyof typeof REASONS];
