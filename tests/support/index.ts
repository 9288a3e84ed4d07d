export { type Awning, startAwning, useAwning } from "./awning.ts";
export { eventually } from "./eventually.ts";
export { call, type Reply } from "./http.ts";
export { type ProxyRule, startProxy } from "./proxy.ts";
export { decodeHeader, type Payment, quoteOf, send, sign, usd } from "./x402.ts";
