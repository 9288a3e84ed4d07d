import { Client, Connection } from "@temporalio/client";
import { z } from "zod";

export const temporalSettings = {
  AWNING_TEMPORAL_ADDRESS: z.string().regex(/^\S+:\d+$/, "must be host:port"),
  AWNING_TEMPORAL_NAMESPACE: z.string().default("default"),
};

/** A client that connects on first use, so that a service starts and keeps running while Temporal is away. */
export function connectTemporal(settings: z.output<z.ZodObject<typeof temporalSettings>>): Client {
  const connection = Connection.lazy({
    address: settings.AWNING_TEMPORAL_ADDRESS,
    // gRPC's own pause between tries grows to two minutes.
    channelArgs: { "grpc.initial_reconnect_backoff_ms": 200, "grpc.max_reconnect_backoff_ms": 500 },
  });
  return new Client({ connection, namespace: settings.AWNING_TEMPORAL_NAMESPACE });
}
