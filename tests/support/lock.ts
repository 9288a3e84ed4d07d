import pg from "pg";
import type { Awning } from "./index.ts";

/** Holds a lock on a connection of its own, until the function that it returns is called. */
export async function holdLock(awning: Awning, what: string): Promise<() => Promise<void>> {
  const locker = new pg.Client(awning.stack.databaseUrl);
  await locker.connect();
  await locker.query(`BEGIN; LOCK ${what}`);
  return () => locker.end();
}
