// What the voice webhook needs. Of the SDKs it loads only Twilio's signature check and TwiML builder.
import VoiceResponse from "twilio/lib/twiml/VoiceResponse.js";
import { validateRequest } from "twilio/lib/webhooks/webhooks.js";
import { chooseAccess } from "./access.ts";
import { elevenLabsAgents } from "./elevenlabs-agents.ts";
import type { VoiceAgents } from "./ports.ts";
import type { VoiceSettings } from "./settings.ts";

export { SANDBOX_CREDENTIALS } from "./sandbox-credentials.ts";
export { type VoiceSettings, voiceSettings } from "./settings.ts";

/** XML has no way to write these. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

export interface Voice {
  voiceAgents?: VoiceAgents;
  /** `url` is the public one, query included. With no auth token to check against, nothing is signed. */
  isSignedByTwilio(webhook: {
    signature: string | undefined;
    url: string;
    params: Record<string, unknown>;
  }): boolean;
  /** TwiML that speaks the lines. */
  say(lines: string[], options?: { hangUp?: boolean }): string;
  /** TwiML that turns a call away unanswered, which costs nothing. */
  busy(): string;
}

export function createVoice({ settings }: { settings: VoiceSettings }): Voice {
  const twilio = chooseAccess(settings, "twilio", ["AWNING_TWILIO_AUTH_TOKEN"]);
  const elevenLabs = chooseAccess(settings, "elevenlabs", ["AWNING_ELEVENLABS_API_KEY"]);

  return {
    voiceAgents: elevenLabs.mode === "missing" ? undefined : elevenLabsAgents(elevenLabs, { settings }),

    isSignedByTwilio({ signature, url, params }) {
      if (twilio.mode === "missing" || !signature) return false;
      return validateRequest(twilio.credentials.AWNING_TWILIO_AUTH_TOKEN, signature, url, params);
    },

    say(lines, { hangUp = false } = {}) {
      const response = new VoiceResponse();
      for (const line of lines) response.say(line.replace(UNWRITABLE, " "));
      if (hangUp) response.hangup();
      return response.toString();
    },

    busy() {
      const response = new VoiceResponse();
      response.reject({ reason: "busy" });
      return response.toString();
    },
  };
}
