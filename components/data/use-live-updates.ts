import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { Problem } from "@/lib/platform/problem";
import { readApi, useMe } from "./api";
import { gatherChanges } from "./gather-changes";
import { refresh } from "./refresh";
import { subscribe } from "./subscribe";

export type Connection = "live" | "reconnecting" | "signed_out";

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
    const onChange = gatherChanges((ids, involved) => refresh(client, ids, involved));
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
