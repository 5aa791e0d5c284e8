import { createHash } from "node:crypto";

/** A stream of choices for each name, so that one client's do not depend on how fast the others ran. */
export function randomFor(seed: number, name: string) {
  let drawn = 0;
  const next = () =>
    createHash("sha256").update(`${seed} ${name} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    chance: (odds: number) => next() < odds,
    below: (limit: number) => Math.floor(next() * limit),
    pick: <Item>(items: Item[]) => items[Math.floor(next() * items.length)],
  };
}
