import { mkdirSync, mkdtempSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { DefaultLogger } from "@temporalio/worker";
import { loadWorkflowBundle } from "./workflow-bundle.ts";

test("the bundle is kept, and built again when a file that it imports changes", async () => {
  // Inside the repository, where the SDK can be resolved.
  mkdirSync("node_modules/.cache", { recursive: true });
  const dir = mkdtempSync(join(process.cwd(), "node_modules/.cache/bundle-"));
  const [workflowsPath, cacheFile] = [join(dir, "index.js"), join(dir, "cache/bundle.json")];
  const load = () => loadWorkflowBundle({ workflowsPath, cacheFile, logger: new DefaultLogger("ERROR") });
  function write(name: string, code: string) {
    writeFileSync(join(dir, name), code);
    // With the same time and size, only the content tells the versions apart.
    utimesSync(join(dir, name), 0, 0);
  }

  try {
    write("index.js", 'export { greet } from "./word.js";');
    write("word.js", 'export const greet = async () => "greeting one";');
    const first = await load();
    const written = statSync(cacheFile).ino;
    expect(await load()).toEqual(first);
    expect(statSync(cacheFile).ino).toBe(written);

    write("word.js", 'export const greet = async () => "greeting two";');
    expect((await load()).code.match(/greeting \w+/)[0]).toBe("greeting two");
  } finally {
    rmSync(dir, { recursive: true });
  }
});
