import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { Problem } from "@/lib/platform/problem";
import { readApi, useMe } from "./api";
import { refresh } from "./refresh";
import { subscribe } from "./subscribe";

export type Connection = "live" | "reconnecting" | "signed_out";

const PAUSE_BETWEEN_REFRESHES_MS = 100;

/** Refreshes at once, and gathers the changes that come meanwhile into one more refresh. */
function batchedRefresh(client: QueryClient): (requestId?: string, involved?: boolean) => Promise<void> {
  const changed = new Set<string | undefined>();
  let anyInvolved = false;
  let running = false;
  return async (requestId, involved = true) => {
    changed.add(requestId);
    anyInvolved ||= involved;
    if (running) return;
    running = true;
    while (changed.size > 0) {
      const ids = changed.has(undefined) ? undefined : ([...changed] as string[]);
      const refreshed = refresh(client, ids, anyInvolved);
      changed.clear();
      anyInvolved = false;
      await refreshed;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_REFRESHES_MS));
    }
    running = false;
  };
}

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}

/** Keeps the query cache in step with the server while the tab is in view, and catches up when it returns. */
export function useLiveUpdates(): Connection {
  const client = useQueryClient();
  const { email } = useMe();
  const [connection, setConnection] = useState<Connection>("live");
  const visible = useSyncExternalStore(
    onVisibilityChange,
    () => !document.hidden,
    () => false,
  );

  useEffect(() => {
    if (!visible) return;
    const leaving = new AbortController();
    const onChange = batchedRefresh(client);
    let lost = false;
    subscribe(`live ${email}`, leaving.signal, async (message) => {
      lost = message.type === "lost";
      if (message.type === "change") {
        setConnection("live");
        return onChange(message.requestId, message.involved);
      }
      // An event stream does not say why it failed.
      const error = await readApi("/me").catch((error: unknown) => error);
      if (lost)
        setConnection(error instanceof Problem && error.status === 401 ? "signed_out" : "reconnecting");
    });
    return () => leaving.abort();
  }, [client, email, visible]);
  return connection;
}
