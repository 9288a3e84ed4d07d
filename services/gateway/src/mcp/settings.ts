import { countSetting } from "@awning/runtime";
import proxyAddr from "proxy-addr";
import { z } from "zod";

/** Addresses, CIDR ranges or the names `loopback` and `uniquelocal`, with commas between. It parses to a test. */
const networksSetting = z
  .string()
  .prefault("")
  .transform((list, context) => {
    try {
      return proxyAddr.compile(list.split(/[\s,]+/).filter(Boolean));
    } catch {
      context.addIssue("must list addresses or ranges, such as 10.0.0.0/8, 2001:db8::/32, loopback");
      return z.NEVER;
    }
  });

export const mcpSettings = {
  /** The proxies whose X-Forwarded-For counts. */
  AWNING_TRUSTED_PROXIES: networksSetting,
  /** Callers that the three limits below leave alone. */
  AWNING_MCP_UNLIMITED_NETWORKS: networksSetting,
  AWNING_MCP_REQUESTS_PER_NETWORK_MINUTE: countSetting(120),
  AWNING_MCP_PLANS_PER_NETWORK_HOUR: countSetting(12),
  AWNING_MCP_FREE_OPENINGS_PER_NETWORK_DAY: countSetting(3),
};
