const PREFIX = "agent-";
const LATEST_ANSWERED = 5;

/** What each tab of the inbox reads. */
export const QUESTIONS_OF_TAB = {
  waiting: { view: "waiting" },
  decided: { view: "answered", limit: LATEST_ANSWERED },
};

/** How the inbox's address names a question, so that it is told from a request even once it has left the list. */
export function inboxKeyOf({ id }: { id: string }): string {
  return PREFIX + id;
}

/** Undefined for a request's key. */
export function questionIdIn(key: string | undefined): string | undefined {
  return key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined;
}
