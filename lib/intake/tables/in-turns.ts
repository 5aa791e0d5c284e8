import { setImmediate as nextTurn } from "node:timers/promises";

const ITEMS_PER_TURN = 1000;
const CHARACTERS_PER_TURN = 128 * 1024;

/** `Array.map` that lets the server answer others along the way. */
export async function mapInTurns<Item, Mapped>(
  items: Iterable<Item>,
  map: (item: Item) => Mapped,
): Promise<Mapped[]> {
  const mapped: Mapped[] = [];
  for (const item of items) {
    if (mapped.push(map(item)) % ITEMS_PER_TURN === 0) await nextTurn();
  }
  return mapped;
}

export async function* sliceInTurns(text: string): AsyncGenerator<string> {
  for (let start = 0; start < text.length; start += CHARACTERS_PER_TURN) {
    yield text.slice(start, start + CHARACTERS_PER_TURN);
    await nextTurn();
  }
}
