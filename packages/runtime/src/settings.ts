import { z } from "zod";

/** An http(s) URL, without its trailing slash. */
export const urlSetting = z.url({ protocol: /^https?$/ }).transform((url) => url.replace(/\/+$/, ""));
export const secretSetting = z.string().min(24, "must have at least 24 characters");
export const countSetting = (usual: number) => z.coerce.number().int().nonnegative().default(usual);

export const serviceSettings = {
  AWNING_LISTEN_HOST: z.string().default("127.0.0.1"),
  AWNING_LISTEN_PORT: z.coerce.number().int().min(1).max(65_535),
  AWNING_LOG_LEVEL: z.enum(["trace", "debug", "info", "warn", "error", "silent"]).default("info"),
};

export const databaseSettings = {
  AWNING_DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/ }),
};

export const moneySettings = {
  /** Says whether money is real. The chain id cannot: a local chain uses Base's. */
  AWNING_MONEY: z.enum(["local", "test", "real"]),
};

/** Parses a service's settings once, at start. A wrong or missing one stops the process and is named. */
export function readSettings<Shape extends z.ZodRawShape>(shape: Shape): z.output<z.ZodObject<Shape>> {
  const given = Object.entries(process.env).filter(([, value]) => value !== "");
  const parsed = z.object(shape).safeParse(Object.fromEntries(given), {
    error: ({ input }) => (input === undefined ? "is not set" : undefined),
  });
  if (parsed.success) return parsed.data;
  for (const { path, message } of parsed.error.issues) console.error(`Setting ${path.join(".")}: ${message}`);
  return process.exit(78);
}
