import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Person } from "@/lib/org/company/directory";
import { canOversee } from "@/lib/org/company/permissions";
import { type Change, onChange } from "@/lib/platform/services/live";

const READ_EVERYTHING = "data: {}\n\n";
const HEARTBEAT_MS = 20_000;
// A reader this far behind is cut off, and catches up when it reconnects.
const MAX_BACKLOG = 5000;

const CATCH_UP_MS = 100;
// Of many people whom one change concerns, such as a statement's card holders, the rest are told one by one.
const TOLD_AT_ONCE = 10;
const NEXT_TOLD_AFTER_MS = 40;

const catchUps = pLimit(1);

/** A browser answers "read everything again" with several calls, so a company's browsers are told one by one. */
function inTurn(tell: () => Promise<boolean>): void {
  void catchUps(async () => (await tell()) && sleep(CATCH_UP_MS, undefined, { ref: false }));
}

/**
 * Server-sent events that tell a person which requests changed, and nothing of their contents. An event
 * with no request means "read everything again": it opens each stream, which is how a browser catches up.
 */
export function streamChanges(
  caller: Person,
  identifyAgain: () => Promise<Person | null>,
): ReadableStream<Uint8Array> {
  let person: Person | null = caller;
  let stop = (): void => undefined;
  return new ReadableStream<Uint8Array>({
    start(controller) {
      const end = (): void => {
        if (person) controller.close();
        stop();
      };
      const send = (text: string): void => {
        if ((controller.desiredSize ?? 0) < -MAX_BACKLOG) end();
        else if (person) controller.enqueue(Buffer.from(text));
      };
      const sendIfStillSignedIn = async (text: string): Promise<void> => {
        const current = await identifyAgain().catch(() => null);
        if (!current || !person) return end();
        person = current;
        send(text);
      };
      let isInLine = false;
      const catchUpInTurn = (): void => {
        if (isInLine) return;
        isInLine = true;
        inTurn(async () => {
          isInLine = false;
          if (person) await sendIfStillSignedIn(READ_EVERYTHING);
          return person !== null;
        });
      };
      const forward = ({ requestId, people }: Change): void => {
        if (!person) return;
        const involved = people?.includes(person.id) ?? true;
        if (requestId && (involved || canOversee(person))) {
          const text = `data: ${JSON.stringify({ requestId, involved })}\n\n`;
          const turn = (people?.indexOf(person.id) ?? 0) - TOLD_AT_ONCE;
          if (turn > 0) setTimeout(send, turn * NEXT_TOLD_AFTER_MS, text).unref();
          else send(text);
        } else if (!people) catchUpInTurn();
        else if (involved) void sendIfStillSignedIn(READ_EVERYTHING);
      };

      const unsubscribe = onChange(forward);
      const heartbeat = setInterval(
        () => void sendIfStillSignedIn("event: heartbeat\ndata:\n\n"),
        HEARTBEAT_MS,
      );
      stop = () => {
        person = null;
        unsubscribe();
        clearInterval(heartbeat);
      };
      send(`retry: 1000\n${READ_EVERYTHING}`);
    },
    cancel: () => stop(),
  });
}
