import { type Order, OrderPage, OrderQuery } from "@awning/contracts";
import { callApi } from "../api.ts";
import { badUsage } from "../failure.ts";
import { dollars, nextPage } from "../format.ts";
import { parseOptions, parseSettings } from "../input.ts";
import { columns, type Report } from "../output.ts";
import { ownerTokens } from "../owner-tokens.ts";
import { findTarget, keySetting } from "../target.ts";

function describe(order: Order): string[] {
  const { createdAt, status, totalUsd, qty, title, buyerNote, buyerContact, slot, shipTo } = order;
  return [
    `${createdAt.slice(0, 16).replace("T", " ")} UTC   ${status}   ${dollars(totalUsd)}   ${qty} × ${title}`,
    ...columns([
      ["Order", `${order.id}, code ${order.fulfillment.code}`],
      order.refundOwed && ["Refund", `owed to ${order.payer}`],
      slot && ["Time", slot],
      shipTo && ["Ship to", shipTo],
      buyerContact && ["Contact", buyerContact],
      buyerNote && ["Buyer's note", buyerNote],
    ]),
  ];
}

function onlyShop(slugs: string[]): string {
  if (slugs[0] && slugs.length === 1) return slugs[0];
  throw badUsage(slugs.length > 0 ? `Name one of your shops: ${slugs.join(", ")}.` : "Name the shop's slug.");
}

export async function orders(slug: string | undefined, options: object): Promise<Report> {
  const target = findTarget();
  const tokens = ownerTokens(target);
  const query = parseOptions(OrderQuery, { slug: slug ?? onlyShop(tokens.slugs()), ...options });
  const token =
    parseSettings({ AWNING_OWNER_TOKEN: keySetting }).AWNING_OWNER_TOKEN ?? tokens.read(query.slug);
  if (!token) throw badUsage(`No owner token is kept for ${query.slug}. Give it in AWNING_OWNER_TOKEN.`);

  const headers = { "x-awning-owner-token": token };
  const page = await callApi(target, "/v1/orders", { query, headers, answer: OrderPage });
  const lines = [...page.orders.flatMap(describe), ...nextPage(page.nextCursor)];
  return { json: page, lines: lines.length > 0 ? lines : [`${query.slug} has no orders yet.`] };
}
