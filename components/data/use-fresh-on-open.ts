import { useEffect, useState } from "react";
import { toast } from "sonner";
import type { Reads } from "@/app/api/v1/_operations";
import { readApi } from "./api";
import type { ReadName } from "./query-keys";
import { toFailure } from "./to-failure";

/** Read once as a form opens, and not again: it is what the form's user has seen, whatever changes meanwhile. */
export function useFreshOnOpen<Name extends ReadName>(name: Name): Reads[Name] | undefined {
  const [value, setValue] = useState<Reads[Name]>();
  useEffect(() => {
    readApi(name).then(setValue, (error: unknown) => toast.error(toFailure(error).detail));
  }, [name]);
  return value;
}
