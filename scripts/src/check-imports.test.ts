import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@jest/globals";

const WORKSPACES = [
  "prisma",
  "packages/contracts",
  "packages/payments",
  "packages/shops",
  "packages/drafting",
  "activities",
  "workflows",
  "services/gateway",
  "services/worker",
  "deploy/local",
  "elsewhere",
];

/** Checks a repository with these files, in which each workspace declares all the others. */
function check(files) {
  const root = mkdtempSync(join(tmpdir(), "awning-imports-"));
  const nameOf = (dir) => `@awning/${basename(dir)}`;
  const dependencies = Object.fromEntries(
    [...WORKSPACES.map(nameOf), "zod", "viem"].map((name) => [name, "*"]),
  );
  const manifests = WORKSPACES.map((dir) => [
    `${dir}/package.json`,
    JSON.stringify({ name: nameOf(dir), dependencies }),
  ]);
  const rootManifest = JSON.stringify({ workspaces: WORKSPACES, devDependencies: { "fast-check": "*" } });
  for (const [path, content] of [["package.json", rootManifest], ...manifests, ...Object.entries(files)]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  const script = fileURLToPath(new URL("check-imports.ts", import.meta.url));
  const outcome = spawnSync(process.execPath, [script], { cwd: root, encoding: "utf8" });
  rmSync(root, { recursive: true });
  return outcome;
}

test("passes imports that point the right way, and text that only looks like an import", () => {
  const { status, stdout, stderr } = check({
    "services/gateway/src/page.tsx": 'import "@awning/workflows"; import "node:fs"; export const p = <p />;',
    "workflows/src/a.ts":
      'import type { A } from "@awning/activities"; type B = import("@awning/activities").B;',
    "packages/shops/src/deep/a.ts": 'import "@awning/payments"; import "viem/accounts"; import "../b.ts";',
    "packages/shops/src/b.ts": '// import "@awning/gateway";\nconst text = `import "@awning/gateway"`;',
    "packages/payments/src/a.test.ts": 'import "@awning/local"; import "fast-check";',
  });
  expect(stderr).toBe("");
  expect(stdout).toContain("5 files");
  expect(status).toBe(0);
});

test.each([
  ["packages/shops", 'import type { A } from "@awning/activities";', "packages may not import activities"],
  ["prisma", 'export * from "@awning/contracts";', "prisma may not import packages"],
  ["activities", 'const load = () => import("@awning/worker");', "activities may not import services"],
  ["services/gateway", 'import "@awning/local";', "services may not import deploy"],
  ["services/gateway", 'import { a } from "@awning/worker/src/a.ts";', "a service may not import another"],
  ["packages/payments", 'export { a } from "@awning/shops";', "payments may not import a product"],
  ["packages/payments", 'require("@awning/drafting");', "payments may not import a product"],
  ["packages/contracts", 'import "viem";', "contracts may import only zod"],
  ["packages/contracts", 'import "node:crypto";', "contracts may import only zod"],
  ["workflows", 'import { a } from "@awning/activities";', "only with `import type`"],
  ["workflows", 'import { type A } from "@awning/activities";', "only with `import type`"],
  ["packages/shops", 'import "../../payments/src/a.ts";', "the path leaves packages/shops"],
  ["packages/shops", 'import "../../shops-next/a.ts";', "the path leaves packages/shops"],
  ["packages/shops", 'import "hono/jsx";', "does not list hono"],
  ["packages/shops", 'import "fast-check";', "does not list fast-check in dependencies"],
  ["elsewhere", 'import "@awning/shops";', "elsewhere has no place"],
])("fails %s with %s", (dir, source, reason) => {
  const { status, stderr } = check({ [`${dir}/src/file.ts`]: source });
  expect(stderr).toContain(`${dir}/src/file.ts`);
  expect(stderr).toContain(reason);
  expect(status).toBe(1);
});
