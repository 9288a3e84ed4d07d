import { renameSync, writeFileSync } from "node:fs";

/** Writes a file that only its owner can read. A reader, or a crash, finds the old content or the new. */
export function writePrivateFile(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.draft`;
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
