export type OnStop = (undo: () => unknown) => void;

/**
 * Runs a set-up that registers how to undo each thing it makes. The undos run once, last first: when the set-up
 * fails, or else when the result's `stop` is called.
 */
export async function setUp<Result extends object>(
  build: (onStop: OnStop) => Promise<Result>,
): Promise<Result & { stop: () => Promise<void> }> {
  const undos = new AsyncDisposableStack();
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= undos.disposeAsync());
  try {
    return Object.assign(await build((undo) => undos.defer(async () => void (await undo()))), { stop });
  } catch (error) {
    await stop();
    throw error;
  }
}
