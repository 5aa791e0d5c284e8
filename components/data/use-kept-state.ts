import { type Dispatch, type SetStateAction, useEffect, useState } from "react";

/** State that outlives a reload of this tab, such as after a new sign-in or an upgrade. */
export function useKeptState<Value>(
  key: string,
  initial: () => Value,
): [Value, Dispatch<SetStateAction<Value>>] {
  const [first] = useState(initial);
  const [value, setValue] = useState(first);
  useEffect(() => {
    const kept = sessionStorage.getItem(key);
    if (kept) setValue(JSON.parse(kept));
  }, [key]);
  useEffect(() => {
    if (value !== first) sessionStorage.setItem(key, JSON.stringify(value));
  }, [key, value, first]);
  return [value, setValue];
}
