import { SANDBOX_CREDENTIALS } from "@awning/providers/sandbox-credentials";
import { Hono } from "hono";
import { z } from "zod";
import {
  admitting,
  errorReply,
  hasBearer,
  inputReader,
  jsonBody,
  rateLimit,
  type SimulatorDeps,
  type Status,
} from "./simulator.ts";
import type { HostedDomain } from "./state.ts";

const { AWNING_VERCEL_TOKEN: TOKEN, AWNING_VERCEL_PROJECT: PROJECT } = SANDBOX_CREDENTIALS;
const DOMAINS = `projects/${PROJECT}/domains`;

const NewDomain = z.object({
  name: z.hostname().toLowerCase(),
  redirect: z.string().nullable().default(null),
  redirectStatusCode: z.literal([301, 302, 307, 308]).nullable().default(null),
});
const Listing = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  until: z.coerce.number().default(Number.MAX_SAFE_INTEGER),
});

const vercelError = (status: Status, code: string, message: string, fields?: object) =>
  errorReply(status, { error: { code, message, ...fields } });
const read = inputReader((problem) => vercelError(400, "bad_request", problem));

export function vercelSimulator({ store, faults }: SimulatorDeps) {
  const { hostedDomains, world } = store.state;
  const fault = faults.inWordsOf({
    refusal: () => vercelError(403, "forbidden", "You may not change this project's domains."),
    outage: () => vercelError(500, "internal_server_error", "Something went wrong."),
  });
  const takeChange = rateLimit({
    limit: 100,
    windowMs: 60_000,
    exceeded(seconds) {
      store.change(({ rateLimited }) => rateLimited.vercel++);
      const error = { code: "rate_limited", message: "Too many requests." };
      return errorReply(429, { error }, { "retry-after": String(seconds) });
    },
  });

  const find = (name: string) => hostedDomains.find((hosted) => hosted.name === name.toLowerCase());
  function attached(name: string): HostedDomain {
    const found = find(name);
    if (!found) throw vercelError(404, "not_found", `${name} is not assigned to this project.`);
    return found;
  }

  return new Hono()
    .use(
      admitting(
        (c) => hasBearer(c, TOKEN),
        () => vercelError(403, "forbidden", "Not authorized.", { invalidToken: true }),
      ),
    )
    .post(`/v10/${DOMAINS}`, fault("vercel.add"), async (c) => {
      takeChange();
      const wanted = read(NewDomain, await jsonBody(c));
      const apexName = wanted.name.replace(/^www\./, "");
      const hosting = world.find(({ domain }) => domain === apexName)?.hosting;
      const holder = find(wanted.name)?.projectId ?? (hosting === "elsewhere" ? "prj_another" : undefined);
      if (holder) {
        const domain = { name: wanted.name, projectId: holder };
        throw vercelError(409, "domain_already_in_use", `${wanted.name} is already in use.`, { domain });
      }
      if (wanted.redirect && !find(wanted.redirect)) {
        throw vercelError(400, "bad_request", `${wanted.redirect} must be added before a redirect to it.`);
      }
      // The time is the paging cursor, so no two domains share one.
      const createdAt = Math.max(Date.now(), (hostedDomains.at(-1)?.createdAt ?? 0) + 1);
      const added = {
        ...wanted,
        apexName,
        projectId: PROJECT,
        verified: hosting !== "unverified",
        createdAt,
      };
      store.change(() => hostedDomains.push(added));
      return c.json(added);
    })
    .get(`/v9/${DOMAINS}`, fault("vercel.list"), (c) => {
      const { limit, until } = read(Listing, c.req.query());
      const older = hostedDomains.filter(({ createdAt }) => createdAt < until).reverse();
      const domains = older.slice(0, limit);
      const next = older.length > limit ? domains.at(-1)?.createdAt : null;
      return c.json({
        domains,
        pagination: { count: domains.length, next, prev: domains[0]?.createdAt ?? null },
      });
    })
    .get(`/v9/${DOMAINS}/:name`, fault("vercel.list"), (c) => c.json(attached(c.req.param("name"))))
    .delete(`/v9/${DOMAINS}/:name`, fault("vercel.remove"), (c) => {
      takeChange();
      const leaving = attached(c.req.param("name"));
      if (hostedDomains.some(({ redirect }) => redirect === leaving.name)) {
        throw vercelError(409, "domain_is_redirect", `Another domain redirects to ${leaving.name}.`);
      }
      store.change(() => hostedDomains.splice(hostedDomains.indexOf(leaving), 1));
      return c.json({});
    });
}
