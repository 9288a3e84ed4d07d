// npm run history:record. It writes the scenarios' fixtures anew, and leaves those that were saved by hand.
import { saveHistory } from "@awning/replay";
import { fixturePath } from "./fixtures.ts";
import { playScenarios, startStage } from "./scenarios.ts";

const stage = await startStage();
try {
  const { runs } = await playScenarios(stage);
  for (const [name, run] of Object.entries(runs)) await saveHistory(run, fixturePath(name));
  console.log(`Recorded ${Object.keys(runs).join(", ")}`);
} finally {
  await stage.stop();
}
