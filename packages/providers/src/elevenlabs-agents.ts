import { z } from "zod";
import type { Account } from "./access.ts";
import type { VoiceAgent, VoiceAgents } from "./ports.ts";
import { providerApi } from "./provider-api.ts";
import type { VoiceSettings } from "./settings.ts";

const envelope = z
  .object({
    detail: z.union([
      z.object({ message: z.string(), code: z.string().optional() }),
      z.array(z.object({ msg: z.string() })).transform((problems) => ({
        message: problems.map(({ msg }) => msg).join("; "),
        code: "validation_error",
      })),
    ]),
  })
  .transform(({ detail }) => detail);
const Agent = z.object({ agent_id: z.string(), tags: z.array(z.string()).nullish() });
const Page = z.object({ agents: z.array(Agent), has_more: z.boolean(), next_cursor: z.string().nullish() });
const Twiml = z.string().includes("<Response");

/** ElevenLabs reads `{{name}}` as a variable, and drops a call that does not supply it. */
const withoutVariables = (text: string) => text.replace(/\{(?=\{)/g, "{ ");

export function elevenLabsAgents(
  { url, credentials }: Account<"AWNING_ELEVENLABS_API_KEY">,
  { settings }: { settings: VoiceSettings },
): VoiceAgents {
  const api = providerApi({
    provider: "elevenlabs",
    baseUrl: `${url}/v1/convai`,
    headers: { "xi-api-key": credentials.AWNING_ELEVENLABS_API_KEY },
    secrets: Object.values(credentials),
    envelope,
  });

  return {
    async create({ label, name, prompt, firstMessage }, deadline) {
      const json = {
        name,
        tags: [label],
        conversation_config: {
          agent: {
            first_message: withoutVariables(firstMessage),
            language: "en",
            prompt: { prompt: withoutVariables(prompt) },
          },
          conversation: { max_duration_seconds: settings.AWNING_ELEVENLABS_CALL_SECONDS },
        },
        platform_settings: {
          privacy: { record_voice: false, retention_days: settings.AWNING_ELEVENLABS_RETENTION_DAYS },
          call_limits: {
            agent_concurrency_limit: settings.AWNING_ELEVENLABS_CALLS_AT_ONCE,
            daily_limit: settings.AWNING_ELEVENLABS_CALLS_PER_DAY,
          },
        },
      };
      const created = await api.call({ method: "POST", path: "/agents/create", json }, Agent, deadline);
      return { id: created.agent_id, labels: [label] };
    },

    async listAgents({ label }, deadline) {
      const agents: VoiceAgent[] = [];
      let cursor: string | undefined;
      do {
        const query = { tags: label, page_size: 100, cursor };
        const page = await api.call({ method: "GET", path: "/agents", query }, Page, deadline);
        agents.push(...page.agents.map(({ agent_id, tags }) => ({ id: agent_id, labels: tags ?? [] })));
        cursor = page.has_more ? api.parse(z.string(), page.next_cursor) : undefined;
      } while (cursor !== undefined);
      // An undo deletes whatever this returns, so the provider's filter is not trusted alone.
      return agents.filter(({ labels }) => label === undefined || labels.includes(label));
    },

    async remove(agentId, deadline) {
      const path = `/agents/${encodeURIComponent(agentId)}`;
      await api.callIfFound({ method: "DELETE", path }, z.unknown(), deadline);
    },

    async registerCall({ agentId, from, to }, deadline) {
      const json = { agent_id: agentId, from_number: from, to_number: to, direction: "inbound" };
      const reply = api.accept(
        await api.send({ method: "POST", path: "/twilio/register-call", json }, deadline),
      );
      // Bare XML, or the same as a JSON string.
      return api.parse(Twiml, reply.json ?? reply.text);
    },
  };
}
