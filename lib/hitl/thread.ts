import type { Pause } from "./pause";

/** A thread in one person's inbox. It is open exactly while they hold its pause. */
export interface Card<AnswerType extends string = string> {
  personId: string;
  open: boolean;
  askedAt: string;
  answer: AnswerType | null;
  answeredAt: string | null;
}

/** What the loop keeps on the app's row for a thread. Lists read this, and never a checkpoint. */
export interface Thread<Paused extends Pause = Pause> {
  id: string;
  /** Rises with each move. An answer names the version that its author saw. */
  version: number;
  checkpointId: string;
  interruptId: string | null;
  pause: Paused | null;
  cards: Card<Paused["allowed"][number]>[];
  waitingSince: string | null;
  dueAt: string | null;
  missedDeadlines: number;
  stuck: boolean;
  /** The pause that the last answer was given at, and who gave it. Null unless that can be undone. */
  reopenCheckpointId: string | null;
  deciderId: string | null;
}

export const NOT_STARTED: Omit<Thread<never>, "id"> = {
  version: 0,
  checkpointId: "",
  interruptId: null,
  pause: null,
  cards: [],
  waitingSince: null,
  dueAt: null,
  missedDeadlines: 0,
  stuck: false,
  reopenCheckpointId: null,
  deciderId: null,
};

/** One change to a thread, for the app to save. */
export interface Move<Row, State, Note> {
  /** The type of the answer or rewind, or else "start", "reroute", "remind", "escalate" or "wait". */
  cause: string;
  by: string | null;
  before: Row | null;
  after: Row;
  /** The graph's state, if it ran. */
  state?: State;
  /** Whom to tell that they are asked. Null when no question was put. */
  asked: string[] | null;
  /** The app's own, passed through from its call. */
  note?: Note;
}

/** Where an app keeps its threads. Both calls run in the transaction that also writes the checkpoints. */
export interface ThreadStore<Row, World, State, Note> {
  /** Locks these rows until the transaction ends, and reads them as they then stand. */
  lock(ids: string[]): Promise<Row[]>;
  /** Resolves to each move's row as it was saved. */
  save(moves: Move<Row, State, Note>[], world: World): Promise<Row[]>;
}

export function openCardHolders({ cards }: Pick<Thread, "cards">): string[] {
  return cards.filter(({ open }) => open).map(({ personId }) => personId);
}
