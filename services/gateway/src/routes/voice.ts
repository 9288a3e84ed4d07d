import { formatUsd, parseInput, Refusal } from "@awning/contracts";
import { deadlineIn, readText } from "@awning/runtime";
import { z } from "zod";
import { type Api, MAX_BODY_BYTES } from "../api.ts";
import type { Parts } from "../parts.ts";
import { BusinessParams } from "./params.ts";

/** Twilio waits 15 s for an answer, and the caller far less. */
const AGENT_WAIT_MS = 4_000;
const OFFERS_READ_ALOUD = 5;

export function voiceRoutes({ app, document }: Api, { db, directory, links, log, voice }: Parts): void {
  /** Hands the call to the shop's voice agent, or answers it by itself when the agent does not. */
  async function answerCall(
    slug: string,
    { From: from = "", To: to = "" }: Record<string, string>,
  ): Promise<string> {
    const { agentId } =
      (await db.business.findUnique({ where: { slug, status: "live" }, select: { agentId: true } })) ?? {};
    if (agentId === undefined) return voice.say(["This number is not in service."], { hangUp: true });

    if (agentId && voice.voiceAgents) {
      try {
        return await voice.voiceAgents.registerCall({ agentId, from, to }, deadlineIn(AGENT_WAIT_MS));
      } catch (error) {
        log.warn({ err: error, slug }, "the voice agent did not take a call");
      }
    }
    const { name, offers, url } = await directory.requireBusiness({ slug });
    const prices = offers
      .slice(0, OFFERS_READ_ALOUD)
      .map(({ title, priceAtomic }) => `${title}, ${formatUsd(BigInt(priceAtomic))}.`);
    return voice.say(
      [`Thank you for calling ${name}.`, ...prices, `You can order at ${new URL(url).hostname}. Goodbye.`],
      { hangUp: true },
    );
  }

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
