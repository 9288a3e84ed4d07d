export interface GroupingRule {
  maxSize: number;
  maxInFlight: number;
  /** While a group is in flight, another starts once this many items wait… */
  fillSize: number;
  /** …or once the oldest has waited this long. */
  maxWaitMs: number;
}

/** For reads and claims, which are quick: the next group forms while one runs. */
const ONE_AT_A_TIME: GroupingRule = { maxSize: 256, maxInFlight: 1, fillSize: 1, maxWaitMs: 0 };

/** For work that waits on a block, where one group at a time would cap the rate. */
export const EAGER_GROUPS: GroupingRule = { maxSize: 128, maxInFlight: 32, fillSize: 128, maxWaitMs: 150 };

/**
 * Turns a function of many items into a function of one. An item that arrives alone runs at once; items that
 * arrive while others run share a call. `run` returns one result for each item, in their order.
 */
export function grouped<Item, Result>(
  run: (items: Item[]) => Promise<Result[]>,
  rule: GroupingRule = ONE_AT_A_TIME,
): (item: Item) => Promise<Result> {
  const waiting: Array<{ item: Item; since: number } & PromiseWithResolvers<Result>> = [];
  let inFlight = 0;
  let timer: NodeJS.Timeout | undefined;

  function startDueGroups() {
    clearTimeout(timer);
    while (waiting[0] && inFlight < rule.maxInFlight) {
      const patienceMs = waiting[0].since + rule.maxWaitMs - performance.now();
      if (inFlight > 0 && waiting.length < rule.fillSize && patienceMs > 0) {
        timer = setTimeout(startDueGroups, patienceMs);
        return;
      }
      void runGroup(waiting.splice(0, rule.maxSize));
    }
  }

  async function runGroup(group: typeof waiting) {
    inFlight++;
    try {
      const results = await run(group.map(({ item }) => item));
      for (const [index, { resolve }] of group.entries()) resolve(results[index] as Result);
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
    inFlight--;
    startDueGroups();
  }

  return (item) => {
    const entry = { item, since: performance.now(), ...Promise.withResolvers<Result>() };
    const count = waiting.push(entry);
    // Deferred, so that items from the same turn of the event loop go together.
    if (count === 1 || count === rule.fillSize) setImmediate(startDueGroups);
    return entry.promise;
  };
}
