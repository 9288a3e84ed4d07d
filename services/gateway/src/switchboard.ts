import { formatUsd } from "@awning/contracts";
import { deadlineIn, takeQuotas } from "@awning/runtime";
import type { Parts } from "./parts.ts";

/** Twilio waits 15 s for an answer, and the caller far less. */
const AGENT_WAIT_MS = 4_000;
/** Few enough to be read within a minute. */
const OFFERS_READ_ALOUD = 5;

/** Answers calls to shops, in TwiML: by the shop's voice agent, else by a message, else with a busy line. */
export function createSwitchboard({ db, directory, log, voice, settings }: Parts) {
  /** A call's length is not known when it is answered, so it counts as the longest that it can be. */
  async function takeMinutes(bucket: string, cost: number): Promise<boolean> {
    const quota = { bucket, cost, limit: settings.AWNING_CALL_MINUTES_PER_SHOP_DAY, windowMs: 86_400_000 };
    return !(await db.$transaction((tx) => takeQuotas(tx, [quota])));
  }

  async function readMessage(slug: string): Promise<string> {
    const { name, offers, url } = await directory.requireBusiness({ slug });
    const prices = offers
      .slice(0, OFFERS_READ_ALOUD)
      .map(({ title, priceAtomic }) => `${title}, ${formatUsd(BigInt(priceAtomic))}.`);
    const goodbye = `You can order at ${new URL(url).hostname}. Goodbye.`;
    return voice.say([`Thank you for calling ${name}.`, ...prices, goodbye], { hangUp: true });
  }

  return async function answerCall(slug: string, { From: from = "", To: to = "" }: Record<string, string>) {
    const shop = await db.business.findUnique({ where: { slug }, select: { status: true, agentId: true } });
    const agentId = shop?.status === "live" && shop.agentId;
    const agentMinutes = Math.ceil(settings.AWNING_ELEVENLABS_CALL_SECONDS / 60);

    if (agentId && voice.voiceAgents && (await takeMinutes(`agent minutes:${slug}`, agentMinutes))) {
      try {
        return await voice.voiceAgents.registerCall({ agentId, from, to }, deadlineIn(AGENT_WAIT_MS));
      } catch (error) {
        log.warn({ err: error, slug }, "the voice agent did not take a call");
      }
    }
    if (!(await takeMinutes(`message minutes:${slug}`, 1))) return voice.busy();
    return shop?.status === "live"
      ? readMessage(slug)
      : voice.say(["This number is not in service."], { hangUp: true });
  };
}
