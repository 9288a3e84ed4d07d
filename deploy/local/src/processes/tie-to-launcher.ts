import { type ChildProcess, spawn } from "node:child_process";

/**
 * Makes a child die with this process, even when this one gets SIGKILL and can run nothing more. A shell waits
 * on a pipe from here: a line dismisses it, and the pipe closing without one means that the launcher is gone.
 */
export function tieToLauncher(child: ChildProcess): void {
  if (child.pid === undefined) return;
  const watcher = spawn("/bin/sh", ["-c", 'read -r _ || kill -KILL "$0"', String(child.pid)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // A watcher that is already gone needs no dismissal.
  watcher.stdin.on("error", () => {});
  child.once("exit", () => watcher.stdin.end("\n"));
}
