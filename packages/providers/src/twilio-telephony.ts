import type { Deadline } from "@awning/runtime";
import type RequestClient from "twilio/lib/base/RequestClient.js";
import type Twilio from "twilio/lib/rest/Twilio.js";
import { z } from "zod";
import type { Account } from "./access.ts";
import type { Telephony } from "./ports.ts";
import { type ApiRequest, allowCode, NumberOrText, providerApi } from "./provider-api.ts";
import { ProviderError } from "./provider-error.ts";

const NOT_FOUND = "20404";
const NUMBER_TAKEN = "21422";

const envelope = z.object({ code: NumberOrText, message: z.string() });
const Offered = z.object({ phoneNumber: z.string() }).transform(({ phoneNumber }) => phoneNumber);
const Line = z
  .object({ sid: z.string(), phoneNumber: z.string(), friendlyName: z.string().nullable() })
  .transform((line) => ({ id: line.sid, number: line.phoneNumber, label: line.friendlyName ?? "" }));

export function twilioTelephony({
  url,
  credentials: { AWNING_TWILIO_ACCOUNT_SID: accountSid, AWNING_TWILIO_AUTH_TOKEN: authToken },
}: Account<"AWNING_TWILIO_ACCOUNT_SID" | "AWNING_TWILIO_AUTH_TOKEN">): Telephony {
  const basic = Buffer.from(`${accountSid}:${authToken}`).toString("base64");
  const api = providerApi({
    provider: "twilio",
    // The SDK writes whole URLs.
    baseUrl: "",
    headers: { authorization: `Basic ${basic}` },
    secrets: [basic, authToken],
    envelope,
  });

  /** The SDK's own transport takes no signal, and its errors hold the credentials. */
  function transport(deadline: Deadline) {
    return {
      async request({ method, uri, headers, params, data }: RequestClient.RequestOptions) {
        const request = {
          method: method.toUpperCase(),
          path: uri,
          headers,
          query: params as ApiRequest["query"],
          form: data && new URLSearchParams(data),
        };
        const reply = api.accept(await api.send(request, deadline));
        return { statusCode: reply.status, body: reply.text, headers: reply.headers };
      },
    } as RequestClient;
  }

  async function call<Schema extends z.ZodType>(
    use: (client: Twilio) => Promise<unknown>,
    schema: Schema,
    deadline: Deadline,
  ) {
    // Loaded on first use, to keep starts quick.
    const { default: Client } = await import("twilio/lib/rest/Twilio.js");
    // Left out, the region and edge would come from the environment and rewrite the host.
    const client = new Client(accountSid, authToken, {
      httpClient: transport(deadline),
      region: "",
      edge: "",
    });
    client.api.baseUrl = url;
    const result = await use(client).catch((error: unknown) => {
      if (error instanceof ProviderError) throw error;
      throw api.failure(`the SDK failed: ${String(error)}`, { refused: false, code: "UNREADABLE_REPLY" });
    });
    return api.parse(schema, result);
  }

  return {
    async search({ country }, deadline) {
      const wanted = { voiceEnabled: true, excludeAllAddressRequired: true, limit: 3 };
      const numbers = await call(
        (client) => client.availablePhoneNumbers(country).local.list(wanted),
        z.array(Offered),
        deadline,
        // Twilio has no such list for a country where it sells no local numbers.
      ).catch(allowCode(NOT_FOUND));
      return numbers ?? [];
    },

    buy({ number, label }, deadline) {
      return call(
        (client) => client.incomingPhoneNumbers.create({ phoneNumber: number, friendlyName: label }),
        Line,
        deadline,
      ).catch(allowCode(NUMBER_TAKEN));
    },

    async listLines({ label }, deadline) {
      const lines = await call(
        (client) => client.incomingPhoneNumbers.list({ friendlyName: label, pageSize: 1000 }),
        z.array(Line),
        deadline,
      );
      // Twilio does not promise that its filter is exact, and an undo releases whatever this returns.
      return lines.filter((line) => label === undefined || line.label === label);
    },

    async routeCalls({ lineId, voiceUrl }, deadline) {
      await call(
        (client) => client.incomingPhoneNumbers(lineId).update({ voiceUrl, voiceMethod: "POST" }),
        Line,
        deadline,
      );
    },

    async release(lineId, deadline) {
      await call((client) => client.incomingPhoneNumbers(lineId).remove(), z.literal(true), deadline).catch(
        allowCode(NOT_FOUND),
      );
    },
  };
}
