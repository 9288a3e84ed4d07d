import { expect } from "@jest/globals";
import { eventually, type Reply } from "../support/index.ts";
import { NOTHING, type Opening } from "./support.ts";

/** One charge on the chain, and one of each resource at the providers. */
export async function expectOpened(opening: Opening, reply: Reply) {
  const { domain } = opening;
  expect(reply).toMatchObject({
    status: 200,
    body: { charged: true, business: { status: "live", package: "pro", domain } },
  });
  expect(await opening.charges()).toMatchObject([{ value: opening.price, tx: reply.body.receipts.tx }]);
  expect(await opening.refunds()).toEqual([]);
  expect(await opening.made()).toMatchObject({
    domains: [{ domain, autoRenew: 0 }],
    hostedDomains: [{ name: domain }, { name: `www.${domain}` }],
    numbers: [{ phone_number: reply.body.business.phone }],
    agents: [{}],
  });
}

/** Nothing at the providers but, if `domainKept`, the registered domain. The answer may come before the last undo. */
export function expectUndone(opening: Opening, { domainKept = false } = {}) {
  const domains = domainKept ? [{ domain: opening.domain }] : [];
  return eventually(async () => expect(await opening.made()).toMatchObject({ ...NOTHING, domains }));
}

export async function expectUncharged(
  opening: Opening,
  reply: Reply,
  body: object,
  { domainKept = false } = {},
) {
  expect(reply.body).toMatchObject({ error: "provisioning_failed", charged: false, ...body });
  expect(reply.status).toBe(reply.body.error === "settlement_failed" ? 402 : 502);
  await expectUndone(opening, { domainKept });
  expect(await opening.charges()).toEqual([]);
}

/** One charge and one refund on the chain. Returns the refund's transaction. */
export async function expectRefundedOnce(opening: Opening): Promise<string> {
  const value = opening.price;
  await eventually(async () => expect(await opening.refunds()).toMatchObject([{ value }]));
  expect(await opening.charges()).toMatchObject([{ value }]);
  return (await opening.refunds())[0].tx;
}
