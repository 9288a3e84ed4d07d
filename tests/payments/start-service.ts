import { spawn } from "node:child_process";
import { once } from "node:events";
import { call, eventually, startProxy } from "../support/index.ts";

export type Service = Awaited<ReturnType<typeof startService>>;

/** One more process of a service, on a free loopback port. */
export async function startService(name: string, settings: Record<string, string>) {
  const placeholder = await startProxy();
  placeholder.close();
  const { url } = placeholder;
  const child = spawn(process.execPath, [`services/${name}/src/main.ts`], {
    cwd: new URL("../../", import.meta.url),
    env: {
      AWNING_MONEY: "local",
      AWNING_LOG_LEVEL: "silent",
      AWNING_LISTEN_PORT: new URL(url).port,
      ...settings,
    },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(child, "exit");
  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }
  await eventually(() => call("GET", `${url}/healthz`), 90_000).catch(async (error) => {
    await kill();
    throw error;
  });
  return { url, kill };
}
