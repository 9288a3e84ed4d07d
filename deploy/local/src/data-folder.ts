import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;

export type DataFolder = ReturnType<typeof openDataFolder>;

/** Takes a data folder for this process alone. Without a path it makes one, which `close` removes. */
export function openDataFolder(path?: string) {
  const dir = path ? resolve(path) : mkdtempSync(join(tmpdir(), "awning-"));
  const logDir = join(dir, "logs");
  mkdirSync(logDir, { recursive: true, mode: 0o700 });

  // Node has no file locks but SQLite's. The kernel frees one however its holder dies, so it is never stale.
  const lock = new DatabaseSync(join(dir, "launcher.lock"));
  const pidFile = join(dir, "launcher.pid");
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    const pid = readFileSync(pidFile, { encoding: "utf8", flag: "a+" });
    throw new Error(
      `Awning is already running on ${dir} (process ${pid}). ` +
        "Stop it, or give this one its own AWNING_DATA_DIR and AWNING_PORT.",
    );
  }
  writeFileSync(pidFile, String(process.pid));

  return {
    dir,
    logDir,
    close() {
      rmSync(path ? pidFile : dir, { recursive: true, force: true });
      lock.close();
    },
  };
}
