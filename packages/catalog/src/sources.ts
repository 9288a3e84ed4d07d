import type { Clients, Host, Needs, Source } from "./tool.ts";

/** How long a source's word on what is missing holds. One that cannot be asked again keeps it. */
const ASK_AGAIN_MS = 5_000;

export type Sources = ReturnType<typeof createSources>;

/** Connects each source once in a process, when it is first needed. `host.settings` must hold every source's. */
export function createSources(lender: Host<object>) {
  const host = lender as Host<never>;
  const clients = new Map<Source, Promise<unknown>>();
  const lacks = new Map<Source, { names: Promise<string[]>; staleAt: number }>();

  function clientOf(source: Source): Promise<unknown> {
    const known = clients.get(source);
    if (known) return known;
    const client = Promise.try(() => source.connect(host));
    clients.set(source, client);
    client.catch(() => clients.delete(source));
    return client;
  }

  function lackOf(source: Source): Promise<string[]> {
    const known = lacks.get(source);
    if (known && Date.now() < known.staleAt) return known.names;
    const names = Promise.try(() => source.missing?.(host) ?? []).catch((error) => {
      host.log.warn({ err: error, source: source.name }, "a source cannot say what it lacks");
      return known?.names ?? [source.name];
    });
    lacks.set(source, { names, staleAt: Date.now() + ASK_AGAIN_MS });
    return names;
  }

  return {
    async connect<Needed extends Needs>(needs: Needed): Promise<Clients<Needed>> {
      const connected = Object.entries(needs).map(async ([name, source]) => [name, await clientOf(source)]);
      return Object.fromEntries(await Promise.all(connected));
    },

    /** What must be set or installed before these can be used. */
    async missing(needs: Needs): Promise<string[]> {
      return [...new Set((await Promise.all(Object.values(needs).map(lackOf))).flat())];
    },
  };
}
