import { type ChildProcess, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { appendFileSync, closeSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tieToLauncher } from "./tie-to-launcher.ts";

export interface Program {
  name: string;
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** Asked again and again after each start, until it resolves. */
  probe: () => Promise<unknown>;
  stopSignal?: NodeJS.Signals;
}

export type Supervised = ReturnType<typeof supervise>;

const PROBE_EVERY_MS = 40;
const READY_WITHIN_MS = 120_000;
/** Longer than a service's own drain. */
const STOP_WITHIN_MS = 40_000;
/** The pause before a start, by how many have failed in a row. Past its end, whoever waits is told. */
const PAUSES_MS = [0, 50, 100, 200, 400];
const LONGEST_PAUSE_MS = 800;

/**
 * Keeps a program running between `start` and `stop`. `describe` is asked before each start, and `onReady` is
 * told after each.
 */
export function supervise(
  describe: () => Program,
  { logDir, onReady }: { logDir: string; onReady?: () => void },
) {
  const { name, stopSignal = "SIGTERM" } = describe();
  const logFile = join(logDir, `${name}.log`);
  const outcomes = new EventEmitter().setMaxListeners(0);
  let running: { child: ChildProcess; ended: Promise<void>; isReady: boolean } | undefined;
  let nextStart: NodeJS.Timeout | undefined;
  let isWanted = false;
  let failedStarts = 0;
  let lastLogStart = 0;

  function launch() {
    const { command, args, env, cwd, probe } = describe();
    const log = openSync(logFile, "a", 0o600);
    lastLogStart = statSync(logFile).size;
    // In a group of its own, so that Ctrl-C reaches the launcher alone and it can stop things in order.
    const child = spawn(command, args, { env, cwd, detached: true, stdio: ["ignore", log, log] });
    closeSync(log);
    child.on("error", (error) => appendFileSync(logFile, `${error.message}\n`));
    tieToLauncher(child);

    const { promise: ended, resolve: markEnded } = Promise.withResolvers<void>();
    const run = { child, ended, isReady: false };
    running = run;
    child.once("close", (code, signal) => {
      running = undefined;
      markEnded();
      if (!isWanted) return;
      appendFileSync(logFile, `${name} ended with ${signal ?? `code ${code}`}\n`);
      if (!run.isReady && signal !== "SIGKILL") failedStarts++;
      if (failedStarts >= PAUSES_MS.length) outcomes.emit("outcome", "keeps failing to start");
      nextStart = setTimeout(launch, PAUSES_MS[failedStarts] ?? LONGEST_PAUSE_MS);
    });

    void (async () => {
      while (running === run) {
        const answered = await probe().then(
          () => true,
          () => false,
        );
        if (answered && running === run && !child.killed) {
          run.isReady = true;
          failedStarts = 0;
          onReady?.();
          return void outcomes.emit("outcome");
        }
        await sleep(PROBE_EVERY_MS);
      }
    })();
  }

  async function untilReady() {
    if (running?.isReady) return;
    const [problem] = await once(outcomes, "outcome", { signal: AbortSignal.timeout(READY_WITHIN_MS) }).catch(
      () => [`is not ready after ${READY_WITHIN_MS / 1000} s`],
    );
    if (!problem) return;
    const lastLines = readFileSync(logFile).subarray(lastLogStart).toString().trim().split("\n").slice(-30);
    throw new Error(`${name} ${problem}. The end of ${logFile}:\n${lastLines.join("\n")}`);
  }

  /** Resolves once the process has ended. One that ignores the signal is killed. */
  async function end(signal: NodeJS.Signals) {
    if (!running) return;
    const { child, ended } = running;
    const outOfPatience = setTimeout(() => child.kill("SIGKILL"), STOP_WITHIN_MS);
    child.kill(signal);
    await ended;
    clearTimeout(outOfPatience);
  }

  return {
    get pid() {
      return running?.child.pid;
    },

    /** Resolves once the program is ready. */
    async start() {
      if (!isWanted) {
        isWanted = true;
        failedStarts = 0;
        launch();
      }
      await untilReady();
    },

    /** Resolves once the program is ready again. */
    async kill(signal: NodeJS.Signals) {
      if (!isWanted) throw new Error(`${name} is not running.`);
      await end(signal);
      await untilReady();
    },

    async stop(signal = stopSignal) {
      isWanted = false;
      clearTimeout(nextStart);
      outcomes.emit("outcome", "was stopped before it was ready");
      await end(signal);
    },
  };
}
