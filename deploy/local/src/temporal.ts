import { join } from "node:path";
import type { Ports } from "./ports.ts";
import { systemEnv } from "./processes/environment.ts";
import { loopbackUrl, probeUrl } from "./processes/probe.ts";
import type { Program } from "./processes/supervise.ts";

export function temporalProgram({ dataDir, ports }: { dataDir: string; ports: Ports }): Program {
  return {
    name: "temporal",
    command: "temporal",
    args: [
      ...["server", "start-dev", "--ip", "127.0.0.1", "--port", `${ports.temporal}`],
      ...["--ui-port", `${ports.temporalUi}`, "--http-port", `${ports.temporalHttp}`],
      ...["--metrics-port", `${ports.temporalMetrics}`, "--db-filename", join(dataDir, "temporal.db")],
      ...["--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=NORMAL"],
      // Without it, each task waits about 50 ms for its dispatch.
      ...["--dynamic-config-value", "history.transferProcessorMaxPollRPS=1000"],
    ],
    env: systemEnv(),
    cwd: dataDir,
    // The UI asks the server, so one answer speaks for both.
    probe: () => probeUrl(`${loopbackUrl(ports.temporalUi)}/api/v1/namespaces/default`),
  };
}
