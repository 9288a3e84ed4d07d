import type { Tool } from "@awning/catalog";
import { headerTools } from "./headers.ts";
import { sellerTrust } from "./seller-trust.ts";
import { settlementTools } from "./settlements.ts";
import { verifyTools } from "./verify.ts";
import { walletTools } from "./wallets.ts";

export const paymentsTools: Tool[] = [
  ...headerTools,
  ...settlementTools,
  ...verifyTools,
  ...walletTools,
  sellerTrust,
];
