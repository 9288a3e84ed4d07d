import { PrismaPg } from "@prisma/adapter-pg";
import { type Prisma, PrismaClient } from "./generated/client.ts";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

/** A pooled client. It connects on first use, and again by itself after an outage. */
export function connectDatabase(connectionString: string, { poolSize = 10 } = {}): Database {
  const adapter = new PrismaPg({
    connectionString,
    max: poolSize,
    connectionTimeoutMillis: 5_000,
    // A new connection costs tens of milliseconds, and a burst would pay for them all at once.
    idleTimeoutMillis: 600_000,
    // Prisma sends and reads timestamps without a zone.
    options: "-c TimeZone=UTC",
  });
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 5_000, timeout: 15_000 } });
}
