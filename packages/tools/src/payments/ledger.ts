import type { Host } from "@awning/catalog";

export const ledger = { name: "The ledger", connect: ({ db }: Host<never>) => db };
