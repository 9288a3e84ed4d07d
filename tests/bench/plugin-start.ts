// From spawning the built plugin to its first result, as PayBox runs it: node tests/bench/plugin-start.ts
import { spawnSync } from "node:child_process";
import { runOperation } from "@awning/local/paybox";

const median = (samples: number[]) => samples.toSorted((a, b) => a - b)[samples.length >> 1] as number;

/** Medians in milliseconds. `bareNodeMs` is a Node that does nothing, which shows how busy the machine is. */
export async function measurePluginStart({ runs = 21, node = process.execPath } = {}) {
  const subjects = {
    callMs: () => runOperation({ node }, { method: "tools/call", params: { name: "awning_about" } }),
    listMs: () => runOperation({ node }, { method: "tools/list" }),
    bareNodeMs: () => spawnSync(node, ["-e", "0"], { env: {} }),
  };
  const samples = { callMs: [] as number[], listMs: [] as number[], bareNodeMs: [] as number[] };
  const names = Object.keys(subjects) as Array<keyof typeof subjects>;

  // In turns, so that a change in load falls on all three alike.
  for (let run = 0; run < runs; run++) {
    for (const name of names) {
      const startedAt = performance.now();
      await subjects[name]();
      samples[name].push(performance.now() - startedAt);
    }
  }
  return {
    callMs: median(samples.callMs),
    listMs: median(samples.listMs),
    bareNodeMs: median(samples.bareNodeMs),
  };
}

if (import.meta.main) {
  const { callMs, listMs, bareNodeMs } = await measurePluginStart({ node: process.argv[2] });
  console.log(`Spawn to first result   ${callMs.toFixed(0)} ms (target: under 150 ms)`);
  console.log(`Spawn to the tool list  ${listMs.toFixed(0)} ms`);
  console.log(`node -e 0               ${bareNodeMs.toFixed(0)} ms`);
}
