import { z } from "zod";
import type { DnsRecord, Registrar } from "../ports.ts";
import { allowCode, NumberOrText, type ProviderApi } from "../provider-api.ts";
import { Success } from "./api.ts";

const ADDRESS_TYPES = new Set(["A", "AAAA", "ALIAS", "CNAME"]);

const Existing = z.object({ id: NumberOrText, name: z.string(), type: z.string(), content: z.string() });
type Existing = z.output<typeof Existing>;
const Zone = Success.extend({ records: z.array(Existing) });

const isParking = ({ type, content }: Existing) =>
  ADDRESS_TYPES.has(type) && content.endsWith(".porkbun.com");
const plainHost = (host: string) => host.toLowerCase().replace(/\.$/, "");

export function porkbunDns({ api }: { api: ProviderApi }): Pick<Registrar, "setRecords"> {
  return {
    async setRecords({ domain, records: wanted }, deadline) {
      const zone = encodeURIComponent(domain);
      const sameName = (have: Existing, want: DnsRecord) =>
        have.name === (want.name ? `${want.name}.${domain}` : domain);
      const same = (have: Existing, want: DnsRecord) =>
        sameName(have, want) &&
        have.type === want.type &&
        plainHost(have.content) === plainHost(want.content);
      // A CNAME shares its name with nothing. Mail and other records may stay beside an address.
      const conflicts = (have: Existing, want: DnsRecord) =>
        sameName(have, want) && (want.type === "CNAME" || ADDRESS_TYPES.has(have.type));

      const { records } = await api.call({ method: "GET", path: `/dns/retrieve/${zone}` }, Zone, deadline);
      for (const have of records) {
        if (wanted.some((want) => same(have, want))) continue;
        if (!isParking(have) && !wanted.some((want) => conflicts(have, want))) continue;
        const path = `/dns/delete/${zone}/${encodeURIComponent(have.id)}`;
        await api
          .call({ method: "POST", path, json: {} }, Success, deadline)
          .catch(allowCode("INVALID_RECORD_ID"));
      }
      for (const want of wanted) {
        if (records.some((have) => same(have, want))) continue;
        await api
          .call({ method: "POST", path: `/dns/create/${zone}`, json: want }, Success, deadline)
          .catch(allowCode("DUPLICATE_RECORD"));
      }
    },
  };
}
