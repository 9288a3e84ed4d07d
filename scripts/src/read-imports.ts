import { parseSync } from "@swc/core";

export interface Import {
  specifier: string;
  /** Whether it is gone at run time. `import { type A }` is not: it still loads the module. */
  isTypeOnly: boolean;
}

interface Node {
  type?: string;
  value?: unknown;
  typeOnly?: boolean;
  source?: Node;
  argument?: Node;
  callee?: Node;
  arguments?: Array<{ expression: Node }>;
}

function importIn(node: Node): { literal?: Node; isTypeOnly: boolean } | undefined {
  switch (node.type) {
    case "ImportDeclaration":
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
      return { literal: node.source, isTypeOnly: node.typeOnly === true };
    case "TsImportType":
      return { literal: node.argument, isTypeOnly: true };
    case "CallExpression":
      if (node.callee?.type !== "Import" && node.callee?.value !== "require") return undefined;
      return { literal: node.arguments?.[0]?.expression, isTypeOnly: false };
    default:
      return undefined;
  }
}

/** Every module that a source file names: in imports, re-exports, `import()` and `require()`. */
export function readImports(source: string, { tsx }: { tsx: boolean }): Import[] {
  const imports: Import[] = [];
  const unvisited: unknown[] = [parseSync(source, { syntax: "typescript", tsx })];
  for (const node of unvisited) {
    if (typeof node !== "object" || node === null) continue;
    const found = importIn(node);
    if (found?.literal?.type === "StringLiteral")
      imports.push({ specifier: String(found.literal.value), isTypeOnly: found.isTypeOnly });
    for (const child of Object.values(node)) unvisited.push(child);
  }
  return imports;
}
