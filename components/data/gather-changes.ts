const PAUSE_MS = 100;
// Finance hears of every request in the company, which at month end is many a second.
const ONLOOKER_PAUSE_MS = 1000;

type Refresh = (requestIds: string[] | undefined, involved: boolean) => Promise<unknown>;

function gather(refresh: Refresh, involved: boolean): (requestId?: string) => Promise<void> {
  const changed = new Set<string | undefined>();
  let running = false;
  return async (requestId) => {
    changed.add(requestId);
    if (running) return;
    running = true;
    while (changed.size > 0) {
      const ids = changed.has(undefined) ? undefined : ([...changed] as string[]);
      changed.clear();
      const start = performance.now();
      await refresh(ids, involved);
      // A server that is slow to answer is asked less often.
      const pause = Math.max(involved ? PAUSE_MS : ONLOOKER_PAUSE_MS, performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, Math.min(pause, ONLOOKER_PAUSE_MS)));
    }
    running = false;
  };
}

/** Refreshes at once, and gathers the changes that come meanwhile into one more refresh. */
export function gatherChanges(refresh: Refresh): (requestId?: string, involved?: boolean) => Promise<void> {
  const [own, others] = [gather(refresh, true), gather(refresh, false)];
  return (requestId, involved = true) => (involved ? own : others)(requestId);
}
