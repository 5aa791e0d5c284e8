import { startPacing } from "@/lib/platform/services/pace";

// Awaiting after every item would cost more than most items do.
const ITEMS_PER_STEP = 100;
const CHARACTERS_PER_STEP = 32 * 1024;

/** `Array.map` that lets the server answer others along the way. */
export async function mapInTurns<Item, Mapped>(
  items: Iterable<Item>,
  map: (item: Item) => Mapped,
): Promise<Mapped[]> {
  const pace = startPacing();
  const mapped: Mapped[] = [];
  for (const item of items) {
    if (mapped.push(map(item)) % ITEMS_PER_STEP === 0) await pace();
  }
  return mapped;
}

export async function* sliceInTurns(text: string): AsyncGenerator<string> {
  const pace = startPacing();
  for (let start = 0; start < text.length; start += CHARACTERS_PER_STEP) {
    yield text.slice(start, start + CHARACTERS_PER_STEP);
    await pace();
  }
}
