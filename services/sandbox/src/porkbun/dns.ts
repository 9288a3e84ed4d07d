import { z } from "zod";
import type { State } from "../state.ts";
import { porkbunError, read, success } from "./replies.ts";

const NewRecord = z.object({
  name: z.string().toLowerCase().default(""),
  type: z.enum(["A", "AAAA", "ALIAS", "CAA", "CNAME", "MX", "NS", "SRV", "TXT"]),
  content: z.string().min(1),
  ttl: z.coerce.number().int().default(600),
});

function clash(first: string, second: string): boolean {
  const types = [first, second];
  return (
    types.includes("CNAME") ||
    (types.includes("ALIAS") && types.every((type) => /^(A|AAAA|ALIAS)$/.test(type)))
  );
}

export function createRecord(state: State, domain: string, body: unknown): Response {
  const { name: label, type, content, ttl } = read(NewRecord, body);
  const name = label ? `${label}.${domain}` : domain;
  const neighbours = state.dnsRecords.filter((record) => record.name === name);
  const twin = neighbours.find((record) => record.type === type && record.content === content);
  if (twin)
    throw porkbunError("DUPLICATE_RECORD", "This record exists.", { fields: { existingId: twin.id } });
  if (neighbours.some((record) => clash(record.type, type))) {
    throw porkbunError("RECORD_CONFLICT", `Another record at ${name} conflicts with this one.`);
  }
  const id = ++state.lastId;
  state.dnsRecords.push({ id: String(id), domain, name, type, content, ttl: String(Math.max(600, ttl)) });
  return success({ id });
}

export function deleteRecord({ dnsRecords }: State, domain: string, id: string): Response {
  const index = dnsRecords.findIndex((record) => record.domain === domain && record.id === id);
  if (index < 0) throw porkbunError("INVALID_RECORD_ID", "There is no such record.");
  dnsRecords.splice(index, 1);
  return success();
}

export function listRecords({ dnsRecords }: State, domain: string): Response {
  const records = dnsRecords
    .filter((record) => record.domain === domain)
    .map(({ id, name, type, content, ttl }) => ({ id, name, type, content, ttl, prio: "0" }));
  return success({ records });
}
