import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { writePrivateFile } from "../write-private-file.ts";

const hasCode = (error: unknown, code: string) => (error as NodeJS.ErrnoException).code === code;

export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

/** The names in a folder that have this ending, without it. */
export function namesIn(folder: string, ending: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return files.filter((file) => file.endsWith(ending)).map((file) => file.slice(0, -ending.length));
}

export function keepPrivately(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writePrivateFile(path, content);
}

/** Like `keepPrivately`, but false if the file exists. Of two processes that try at once, one wins. */
export function keepIfNew(path: string, content: string): boolean {
  const draft = `${path}.${process.pid}.new`;
  keepPrivately(draft, content);
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}
