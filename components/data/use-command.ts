import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import type { Failure, Result } from "@/lib/platform/problem";
import { refresh } from "./refresh";
import { toFailure } from "./to-failure";

export interface Command {
  /** Resolves to the result, or to null if another call is still under way. */
  run<Value>(
    call: () => Promise<Result<Value>>,
    onSuccess?: (value: Value) => void,
  ): Promise<Result<Value> | null>;
  pending: boolean;
  failure: Failure | null;
  reset(): void;
}

/** A call's result, where a failure to reach the server is one too. */
export function attempt<Value>(call: () => Promise<Result<Value>>): Promise<Result<Value>> {
  return call().catch((error: unknown) => ({ ok: false, failure: toFailure(error) }));
}

/** Calls a server action, one call at a time, and reads again what it may have changed. */
export function useCommand(requestId?: string): Command {
  const client = useQueryClient();
  const busy = useRef(false);
  const { mutateAsync, isPending, data, reset } = useMutation({
    mutationFn: attempt<unknown>,
    // The event stream does this too, but it may be down.
    onSuccess(result) {
      if (result.ok || result.failure.code === "conflict")
        void refresh(client, requestId ? [requestId] : undefined);
    },
  });

  async function run<Value>(
    call: () => Promise<Result<Value>>,
    onSuccess?: (value: Value) => void,
  ): Promise<Result<Value> | null> {
    if (busy.current) return null;
    busy.current = true;
    const result = (await mutateAsync(call)) as Result<Value>;
    busy.current = false;
    if (result.ok) onSuccess?.(result.value);
    return result;
  }

  return {
    run,
    pending: isPending,
    failure: data && !data.ok ? data.failure : null,
    reset: () => void (busy.current || reset()),
  };
}
