import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";

/**
 * Calls `onNotice` for each NOTIFY on a channel until `signal` aborts, reconnecting after an outage.
 * Notices sent during an outage are lost, so they may only hasten what a poll would also find.
 */
export async function listen(
  connectionString: string,
  { channel, onNotice, signal }: { channel: string; onNotice: () => void; signal: AbortSignal },
): Promise<void> {
  while (!signal.aborted) {
    const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5_000 });
    client.on("notification", onNotice).on("error", () => {});
    try {
      await client.connect();
      await client.query(`LISTEN ${client.escapeIdentifier(channel)}`);
      await once(client, "end", { signal });
    } catch {
      await client.end();
      await sleep(250);
    }
  }
}
