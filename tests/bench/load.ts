import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

/** Runs the jobs, so many at once, until one fails. A job returns whether it succeeded. */
export async function closedLoop(jobs: Array<() => Promise<boolean>>, concurrency: number) {
  const latencies: number[] = [];
  let [next, succeeded] = [0, 0];
  let hasFailed = false;
  const startedAt = performance.now();
  const runners = Array.from({ length: concurrency }, async () => {
    while (next < jobs.length && !hasFailed) {
      const sentAt = performance.now();
      if (await jobs[next++]().catch(() => false)) succeeded++;
      else hasFailed = true;
      latencies.push(performance.now() - sentAt);
    }
  });
  await Promise.all(runners);
  return {
    succeeded,
    failed: jobs.length - succeeded,
    perSecond: (succeeded * 1000) / (performance.now() - startedAt),
    p50: percentile(latencies, 0.5),
    p95: percentile(latencies, 0.95),
  };
}

/** Waits for what the last round left running, such as the chain being saved, so that it costs the next one nothing. */
export async function untilQuiet(): Promise<void> {
  const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys + times.nice, 0);
  for (let quiet = 0, tries = 0; quiet < 3 && tries < 60; tries++) {
    const before = busyMs();
    await sleep(300);
    quiet = busyMs() - before < 90 ? quiet + 1 : 0;
  }
}
