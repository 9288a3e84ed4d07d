import { parseInput, Refusal } from "@awning/contracts";
import { readText } from "@awning/runtime";
import { z } from "zod";
import { type Api, MAX_BODY_BYTES } from "../api.ts";
import type { Parts } from "../parts.ts";
import { createSwitchboard } from "../switchboard.ts";
import { BusinessParams } from "./params.ts";

export function voiceRoutes({ app, document }: Api, parts: Parts): void {
  const { links, voice } = parts;
  const answerCall = createSwitchboard(parts);

  const form = z.looseObject({ From: z.string(), To: z.string() }).partial();
  document(
    {
      tag: "Businesses",
      method: "post",
      path: "/v1/voice/{slug}",
      summary: "Answer a call to a shop. Only Twilio may send it",
    },
    {
      request: {
        params: BusinessParams,
        headers: z.object({ "x-twilio-signature": z.string() }),
        body: { content: { "application/x-www-form-urlencoded": { schema: form } } },
      },
      responses: { 200: { description: "TwiML", content: { "text/xml": {} } } },
    },
  );
  app.post("/v1/voice/:slug", async (c) => {
    const { slug } = parseInput(BusinessParams, c.req.param());
    const params = Object.fromEntries(new URLSearchParams(await readText(c.req, MAX_BODY_BYTES)));
    const url = links.voice(slug) + new URL(c.req.url).search;
    if (!voice.isSignedByTwilio({ signature: c.req.header("x-twilio-signature"), url, params })) {
      throw new Refusal("forbidden", "Only Twilio may call this route, with a valid X-Twilio-Signature.");
    }
    return c.body(await answerCall(slug, params), 200, { "content-type": "text/xml; charset=utf-8" });
  });
}
