/**
 * Runs tasks with the same key one after another. A task that waited shares the failure of the one before it, if
 * `isShared` says so, instead of running.
 */
export function takeTurns(isShared: (failure: unknown) => boolean) {
  const latest = new Map<string, Promise<unknown>>();

  return function inTurn<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const before = latest.get(key);
    const turn = before
      ? before.then(task, (failure) => (isShared(failure) ? Promise.reject(failure) : task()))
      : task();
    latest.set(key, turn);
    return turn.finally(() => latest.get(key) === turn && latest.delete(key));
  };
}
