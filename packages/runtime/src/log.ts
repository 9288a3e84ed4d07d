import { type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on standard output. */
export function createLog(service: string, settings: { AWNING_LOG_LEVEL: string }): Log {
  return pino({ name: service, level: settings.AWNING_LOG_LEVEL });
}
