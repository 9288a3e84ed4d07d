import { readFileSync } from "node:fs";
import { Client, Connection } from "@temporalio/client";
import { z } from "zod";

/** The path of a PEM file that holds each of these. It is read at start. */
function pemFileSetting(...labels: string[]) {
  return z.string().transform((path, { addIssue }) => {
    try {
      const pem = readFileSync(path);
      const absent = labels.find((label) => !pem.includes(`${label}-----`));
      if (absent) addIssue(`names a file that holds no ${absent} in PEM`);
      return pem;
    } catch (error) {
      addIssue(`must be the path of a file that can be read (${(error as NodeJS.ErrnoException).code})`);
      return z.NEVER;
    }
  });
}

export const temporalSettings = {
  /** Temporal's frontend, as host:port. */
  AWNING_TEMPORAL_ADDRESS: z.string().regex(/^\S+:\d+$/, "must be host:port"),
  /** The namespace, which must exist. On Temporal Cloud it is name.account. */
  AWNING_TEMPORAL_NAMESPACE: z.string().default("default"),
  /** Connects over TLS. An API key, a client certificate, a CA or a server name turns it on too. */
  AWNING_TEMPORAL_TLS: z.stringbool().default(false),
  /** Sent as a Bearer token. */
  AWNING_TEMPORAL_API_KEY: z.string().trim().min(1).optional(),
  /** For mTLS: one PEM file with the client's certificate and its private key. */
  AWNING_TEMPORAL_CLIENT_CERT_FILE: pemFileSetting("CERTIFICATE", "PRIVATE KEY").optional(),
  /** A PEM file with the CA of the server's certificate, if that is not a public one. */
  AWNING_TEMPORAL_CA_FILE: pemFileSetting("CERTIFICATE").optional(),
  /** The name in the server's certificate, if that is not the address's host. */
  AWNING_TEMPORAL_SERVER_NAME: z.string().optional(),
};

type TemporalSettings = z.output<z.ZodObject<typeof temporalSettings>>;

/** What both a client's Connection and a worker's NativeConnection take. */
export function temporalConnectionOptions(settings: TemporalSettings) {
  const { AWNING_TEMPORAL_API_KEY: apiKey, AWNING_TEMPORAL_CLIENT_CERT_FILE: pem } = settings;
  const tls = {
    clientCertPair: pem && { crt: pem, key: pem },
    serverRootCACertificate: settings.AWNING_TEMPORAL_CA_FILE,
    serverNameOverride: settings.AWNING_TEMPORAL_SERVER_NAME,
  };
  const isSecure = settings.AWNING_TEMPORAL_TLS || apiKey || Object.values(tls).some(Boolean);
  return {
    address: settings.AWNING_TEMPORAL_ADDRESS,
    tls: isSecure ? tls : false,
    apiKey,
    // Temporal Cloud routes by this header, also the calls that name no namespace.
    metadata: { "temporal-namespace": settings.AWNING_TEMPORAL_NAMESPACE },
  };
}

/** A client that connects on first use, so that a service starts and keeps running while Temporal is away. */
export function connectTemporal(settings: TemporalSettings): Client {
  const connection = Connection.lazy({
    ...temporalConnectionOptions(settings),
    // gRPC's own pause between tries grows to two minutes.
    channelArgs: { "grpc.initial_reconnect_backoff_ms": 200, "grpc.max_reconnect_backoff_ms": 500 },
  });
  return new Client({ connection, namespace: settings.AWNING_TEMPORAL_NAMESPACE });
}
