import { processWide } from "@/lib/platform/process-wide";
import { onChange } from "@/lib/platform/services/live";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", ...(process.platform === "win32" ? ["SIGBREAK", "SIGHUP"] : [])];

const waits = processWide("interrupt waits", () => {
  const state = {
    wakers: new Set<() => void>(),
    stopping: false,
    // A server that is told to stop waits for its open calls, so these end at once.
    stop(): void {
      state.stopping = true;
      for (const wake of state.wakers) wake();
    },
  };
  return state;
});

/**
 * Reads an interrupt until it is no longer pending, the time is up or the server stops. Between reads it holds
 * no database connection: the commit's NOTIFY wakes it, whichever server took the answer.
 */
export async function watchInterrupt<Read extends { status: string }>(
  id: string,
  seconds: number,
  read: () => Promise<Read>,
): Promise<Read> {
  let isOver = seconds === 0;
  let changed = (): void => undefined;
  const wake = (): void => changed();
  // A change that names nothing is sent after a lost connection, when anything may have been missed.
  const unsubscribe = onChange(({ requestId, people }) => (requestId ? requestId === id : !people) && wake());
  const timer = setTimeout(() => {
    isOver = true;
    wake();
  }, seconds * 1000);
  if (waits.wakers.add(wake).size === 1) for (const signal of STOP_SIGNALS) process.on(signal, waits.stop);
  try {
    for (;;) {
      // Made before the read, so that an answer which commits during it is not missed.
      const woken = new Promise<void>((resolve) => {
        changed = resolve;
      });
      const current = await read();
      if (current.status !== "pending" || isOver || waits.stopping) return current;
      await woken;
    }
  } finally {
    unsubscribe();
    clearTimeout(timer);
    waits.wakers.delete(wake);
    if (waits.wakers.size === 0) for (const signal of STOP_SIGNALS) process.off(signal, waits.stop);
  }
}
