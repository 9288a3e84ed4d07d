import { formatUsd, parseUsd } from "@awning/contracts";

/** One of the API's `…Usd` numbers, for people. */
export function dollars(usd: number): string {
  const atomic = parseUsd(usd);
  return atomic === undefined ? `$${usd}` : formatUsd(atomic);
}

export function nextPage(cursor: string | null): string[] {
  return cursor ? ["", `There are more: add --cursor ${cursor}`] : [];
}
