import { hash } from "node:crypto";

export type Dice = ReturnType<typeof createDice>;

/** Seeded choices. Each actor forks its own, so that its choices do not depend on how the others are scheduled. */
export function createDice(seed: string) {
  let throws = 0;
  const fraction = () => hash("sha256", `${seed}:${throws++}`, "buffer").readUInt32BE() / 2 ** 32;
  const between = (min: number, max: number) => min + Math.floor(fraction() * (max - min + 1));
  return {
    between,
    chance: (probability: number) => fraction() < probability,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)],
    fork: (name: string | number) => createDice(`${seed}/${name}`),
  };
}
