import { eventSchema, type History, type StoredEvent } from "../bundle/format";
import { type Chain, EMPTY_CHAIN } from "../chain";
import { type ChainFlaw, checkChain } from "./check-chain";
import type { OpenBundle } from "./open-bundle";
import { parseJson } from "./read-manifest";

/** A file with many more lines than were signed is altered, and the rest need not be read to say so. */
const MAX_ADDED_LINES = 1000;

function describe({ kind, place, through, type }: ChainFlaw): string {
  if (through) return `events ${place} to ${through} are ${kind}`;
  return `event ${place}${type ? ` (${type})` : ""} is ${kind}`;
}

/** Checks one file of events. `owner` begins each sentence, as in "Request 12". */
export async function checkHistory(
  bundle: OpenBundle,
  owner: string,
  history: History,
  start: Chain = EMPTY_CHAIN,
): Promise<{ events: StoredEvent[]; flaws: string[] }> {
  const file = await bundle.take(history.path);
  const lines = file?.bytes.toString().split("\n", history.events.length + MAX_ADDED_LINES) ?? [];
  const events = lines.flatMap((line) => (line && eventSchema.safeParse(parseJson(line)).data) || []);
  const isAsSigned = file?.sha256 === history.sha256;
  const flaws = checkChain(events, history, { start, signed: isAsSigned ? [] : history.events }).map(
    (flaw) => `${owner}: ${describe(flaw)}${isAsSigned ? ", as the database had it" : ""}.`,
  );
  if (!isAsSigned) flaws.unshift(`${owner}: file ${history.path} is ${file ? "altered" : "missing"}.`);
  return { events, flaws };
}
