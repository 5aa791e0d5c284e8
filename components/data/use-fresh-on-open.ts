import { useEffect, useState } from "react";
import { toast } from "sonner";
import { readApi } from "./api";
import { toFailure } from "./use-command";

/** Read once as a form opens, and not again: it is what the form's user has seen, whatever changes meanwhile. */
export function useFreshOnOpen<Value>(path: string): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    readApi<Value>(path).then(setValue, (error: unknown) => toast.error(toFailure(error).detail));
  }, [path]);
  return value;
}
