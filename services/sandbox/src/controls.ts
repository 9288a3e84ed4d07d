import { Hono } from "hono";
import { z } from "zod";
import { Fault } from "./faults.ts";
import { ScriptedReply, type Writer } from "./models/writer.ts";
import { errorReply, inputReader, jsonBody, type SimulatorDeps } from "./simulator.ts";

const DomainFacts = z.strictObject({
  domain: z.string().trim().toLowerCase().min(1),
  taken: z.boolean().optional(),
  cents: z.int().positive().optional(),
  hosting: z.enum(["free", "elsewhere", "unverified"]).optional(),
});

const read = inputReader((error) => errorReply(400, { error }));

/** What tests use to see the providers, and to make things go wrong. */
export function controlRoutes({ store, faults, writer }: SimulatorDeps & { writer: Writer }) {
  return new Hono()
    .get("/_resources", (c) => {
      const { domains, dnsRecords, hostedDomains, numbers, agents, sms, emails, calls, rateLimited } =
        store.state;
      return c.json({ domains, dnsRecords, hostedDomains, numbers, agents, sms, emails, calls, rateLimited });
    })
    .post("/_faults", async (c) => {
      faults.add(read(Fault, await jsonBody(c)));
      return c.json({ ok: true });
    })
    .delete("/_faults", (c) => {
      faults.clear();
      writer.clear();
      return c.json({ ok: true });
    })
    .post("/_domains", async (c) => {
      const facts = read(DomainFacts, await jsonBody(c));
      store.change(({ world }) => {
        const known = world.find(({ domain }) => domain === facts.domain);
        if (known) Object.assign(known, facts);
        else world.push(facts);
      });
      return c.json({ ok: true });
    })
    .post("/_model", async (c) => {
      writer.script(read(ScriptedReply, await jsonBody(c)));
      return c.json({ ok: true });
    });
}
