// Fails when an import in the repository at the working directory breaks a rule of import-rules.ts.
import { globSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { importProblem, type Workspace } from "./import-rules.ts";
import { readImports } from "./read-imports.ts";

interface Manifest {
  name: string;
  workspaces?: string[];
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const readManifest = (file: string): Manifest => JSON.parse(readFileSync(file, "utf8"));

const root = readManifest("package.json");
const manifests = globSync((root.workspaces ?? []).map((pattern) => `${pattern}/package.json`));
const workspaces = manifests.map((file): Workspace => {
  const { name, dependencies, devDependencies } = readManifest(file);
  return {
    name,
    dir: dirname(file),
    dependencies: new Set(Object.keys(dependencies ?? {})),
    devDependencies: new Set(Object.keys({ ...root.devDependencies, ...devDependencies })),
  };
});

const problems: string[] = [];
let fileCount = 0;
for (const from of workspaces) {
  const exclude = ["**/node_modules", "**/dist", "**/generated"];
  for (const file of globSync(`${from.dir}/**/*.{ts,tsx,js,mjs}`, { exclude })) {
    fileCount++;
    for (const imported of readImports(readFileSync(file, "utf8"), { tsx: file.endsWith(".tsx") })) {
      const problem = importProblem(imported, { file, from, workspaces });
      if (problem) problems.push(`${file} imports "${imported.specifier}": ${problem}`);
    }
  }
}

for (const problem of problems.sort()) console.error(problem);
console.log(`Checked the imports of ${fileCount} files. Problems: ${problems.length}`);
process.exitCode = problems.length > 0 ? 1 : 0;
