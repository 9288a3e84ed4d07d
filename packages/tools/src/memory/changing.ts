import { createToolProduct, type OwnProductTool, ownProductTool, type Tool } from "@awning/catalog";
import { exactJson } from "@awning/contracts";
import { z } from "zod";
import { Key, Owner, Wallet } from "./access.ts";
import { MEMORY, type Pending } from "./books.ts";
import { type Change, decide, MAX_GRANTS } from "./changes.ts";
import { store } from "./store.ts";

const MAX_BYTES = 64 * 1024;
const CHECK_MS = 5_000;

const Value = exactJson.nonoptional().describe("Any JSON");
const Version = z.int().describe("Rises with each write to this key");

function changingTool<Input extends z.ZodObject, Output extends z.ZodType>({
  changeOf,
  ...entry
}: Pick<
  OwnProductTool<Input, Output>,
  "slug" | "name" | "description" | "input" | "output" | "example" | "sized"
> & {
  changeOf(input: z.output<Input>): Change;
}): Tool {
  return ownProductTool({
    ...entry,
    category: "memory",
    price: "0.001",
    maxBytes: MAX_BYTES,
    walletBound: true,
    needs: { store },
    product: ({ db }) => ({ name: MEMORY, workMs: 0, deliver: createToolProduct(db).deliver }),
    sale: ({ clients: { store } }) => ({
      workFor: ({ slug, input }) => ({
        ms: CHECK_MS,
        isLight: true,
        async run({ payer }) {
          const change = changeOf(input);
          await decide(store.db, { actor: payer, change, quotas: store.quotas });
          return { result: { slug, change } satisfies Pending };
        },
      }),
    }),
  });
}

export const changingTools = [
  changingTool({
    slug: "memory-write",
    name: "Write to memory",
    description:
      "Stores any JSON of up to 64 KiB under a key, in the memory of the wallet that pays. It stays until it is forgotten.",
    input: z.strictObject({ key: Key, value: Value, owner: Owner }),
    output: z.object({ key: z.string(), version: Version }),
    example: {
      input: { key: "trip/lisbon", value: { hotel: "booked", nights: 3 } },
      output: { key: "trip/lisbon" },
    },
    sized: (scale) => ({ key: "notes", value: "a line of notes. ".repeat(100 * scale) }),
    changeOf: ({ value, ...rest }) => ({ action: "write", ...rest, value: JSON.stringify(value) }),
  }),
  changingTool({
    slug: "memory-incr",
    name: "Count in memory",
    description:
      "Adds to a whole number in the paying wallet's memory, which starts at zero. Calls that arrive together each count once.",
    input: z.strictObject({ key: Key, by: z.int().default(1).describe("May be negative"), owner: Owner }),
    output: z.object({ key: z.string(), value: z.int(), version: Version }),
    example: { input: { key: "runs", by: 2 }, output: { key: "runs", value: 2 } },
    changeOf: (input) => ({ action: "incr", ...input }),
  }),
  changingTool({
    slug: "memory-cas",
    name: "Compare and set in memory",
    description:
      "Writes a value only if its key is still at a version, as for a lock. Otherwise it answers what is there now, and is charged all the same.",
    input: z.strictObject({
      key: Key,
      value: Value,
      version: z.int().min(0).describe("The version that was read; 0 for a key that must not exist"),
      owner: Owner,
    }),
    output: z.object({
      key: z.string(),
      swapped: z.boolean(),
      version: Version,
      value: z.unknown().optional(),
    }),
    example: { input: { key: "lock/report", value: "worker-1", version: 0 }, output: { swapped: true } },
    changeOf: ({ value, ...rest }) => ({ action: "cas", ...rest, value: JSON.stringify(value) }),
  }),
  changingTool({
    slug: "memory-forget",
    name: "Forget a key",
    description: "Deletes a key from the paying wallet's memory, and frees its share of the quota.",
    input: z.strictObject({ key: Key, owner: Owner }),
    output: z.object({ key: z.string(), existed: z.boolean() }),
    example: { input: { key: "trip/porto" }, output: { existed: false } },
    changeOf: (input) => ({ action: "forget", ...input }),
  }),
  changingTool({
    slug: "memory-grant",
    name: "Share a memory",
    description: `Lets another wallet read, or read and write, all of the paying wallet's memory. It replaces that wallet's earlier grant; at most ${MAX_GRANTS} hold at once.`,
    input: z.strictObject({
      grantee: Wallet.describe("The other wallet"),
      access: z.enum(["read", "write"]).default("read"),
      seconds: z
        .int()
        .min(1)
        .max(10 * 365 * 86_400)
        .optional()
        .describe("How long it holds; until it is revoked unless given"),
    }),
    output: z.object({ grantee: z.string(), access: z.string(), expiresAt: z.string().nullable() }),
    example: { input: { grantee: `0x${"1".repeat(40)}` }, output: { access: "read", expiresAt: null } },
    changeOf: (input) => ({ action: "grant", ...input }),
  }),
  changingTool({
    slug: "memory-revoke",
    name: "Stop sharing a memory",
    description: "Ends another wallet's access to the paying wallet's memory, at once.",
    input: z.strictObject({ grantee: Wallet.describe("The other wallet") }),
    output: z.object({ grantee: z.string(), existed: z.boolean() }),
    example: { input: { grantee: `0x${"2".repeat(40)}` }, output: { existed: false } },
    changeOf: (input) => ({ action: "revoke", ...input }),
  }),
];
