import { processWide } from "./process-wide";

/** Lets a feature set off work in the features above it, without importing them. */
export interface AppEvent<Payload, Reply = void> {
  /** Runs the listeners one after another, in the caller's transaction. One that throws fails the command. */
  emit(payload: Payload): Promise<Reply[]>;
  setListeners(...listeners: ((payload: Payload) => Reply | Promise<Reply>)[]): void;
}

export function defineEvent<Payload, Reply = void>(name: string): AppEvent<Payload, Reply> {
  const event = processWide(`event ${name}`, () => ({
    listeners: [] as Parameters<AppEvent<Payload, Reply>["setListeners"]>,
  }));
  return {
    async emit(payload) {
      // Going on without them would lose journal entries or history, unnoticed.
      if (event.listeners.length === 0) throw new Error(`Nothing listens to "${name}". See lib/compose.ts.`);
      const replies: Reply[] = [];
      for (const listener of event.listeners) replies.push(await listener(payload));
      return replies;
    },
    setListeners(...listeners) {
      event.listeners = listeners;
    },
  };
}
