import { type Move, openCardHolders } from "@/lib/hitl/thread";
import { recordActivities } from "@/lib/org/company/activity";
import type { Directory } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { defineEvent } from "@/lib/platform/events";
import { announcePersonalChange } from "@/lib/platform/services/live";
import { activityOf } from "./evidence";
import type { State } from "./graph";
import type { HistoryEntry, InterruptRecord } from "./record";
import { writeInterrupts } from "./store";

export type Note = Pick<HistoryEntry, "onBehalfOf">;

export interface InterruptChange {
  before: InterruptRecord | null;
  after: InterruptRecord;
  /** Absent when only the deadline moved. */
  entry?: HistoryEntry;
}

export interface InterruptsChanged {
  directory: Directory;
  changes: InterruptChange[];
}

export const interruptsSaved = defineEvent<InterruptsChanged>("interrupts saved");

const HISTORY_TYPES: Record<string, HistoryEntry["type"]> = {
  start: "asked",
  reroute: "rerouted",
  escalate: "rerouted",
  remind: "reminded",
  answer: "answered",
  cancel: "cancelled",
};

function toChange({
  cause,
  by,
  before,
  after,
  state,
  note,
}: Move<InterruptRecord, State, Note>): InterruptChange {
  const type = HISTORY_TYPES[cause];
  if (!type) return { before, after };
  const at = now().toISOString();
  const entry = { type, at, actorId: by, people: openCardHolders(after), ...note };
  const ending = state &&
    state.status !== "pending" && {
      status: state.status,
      resume: state.resume,
      closedAt: at,
      answeredById: type === "answered" ? by : null,
    };
  return { before, entry, after: { ...after, ...ending, history: [...after.history, entry] } };
}

/** Writes the loop's moves with their history, and tells screens and waiting programs once that commits. */
export async function saveInterrupts(
  moves: Move<InterruptRecord, State, Note>[],
  directory: Directory,
): Promise<InterruptRecord[]> {
  if (moves.length === 0) return [];
  const changes = moves.map(toChange);
  const records = changes.map(({ after }) => after);
  await writeInterrupts(records);
  await interruptsSaved.emit({ directory, changes });
  for (const { after, entry } of changes) {
    await announcePersonalChange(after.id, [after.ownerId, ...after.cards.map(({ personId }) => personId)]);
    const entries = entry ? activityOf(after, entry) : [];
    if (entries.length > 0) await recordActivities(entry?.actorId ?? after.ownerId, entries);
  }
  return records;
}
