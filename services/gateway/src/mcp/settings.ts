import { countSetting, networksSetting } from "@awning/runtime";

export const mcpSettings = {
  /** Addresses or ranges that the other AWNING_MCP_ limits leave alone. */
  AWNING_MCP_UNLIMITED_NETWORKS: networksSetting,
  /** Messages to /mcp from one network. */
  AWNING_MCP_REQUESTS_PER_NETWORK_MINUTE: countSetting(120),
  /** Plans from one network, over /mcp and the landing form together. */
  AWNING_MCP_PLANS_PER_NETWORK_HOUR: countSetting(12),
  /** Free shops that one network opens, over /mcp and the storefront together. */
  AWNING_MCP_FREE_OPENINGS_PER_NETWORK_DAY: countSetting(3),
  /** Free calls of CPU tools on /mcp from one network in a minute. Further ones are quoted. */
  AWNING_MCP_FREE_CALLS_PER_NETWORK_MINUTE: countSetting(20),
  /** Free calls of CPU tools on /mcp from one network in an hour. */
  AWNING_MCP_FREE_CALLS_PER_NETWORK_HOUR: countSetting(120),
};
