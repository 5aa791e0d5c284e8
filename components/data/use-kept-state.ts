import useLocalStorageState from "use-local-storage-state";
import { useMe } from "./api";

/** Typed text that outlives a reload, a new sign-in or a closed tab. It is each person's own. Undefined forgets it. */
export function useKeptState<Value>(name: string): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue, { removeItem }] = useLocalStorageState<Value>(`${useMe().email} ${name}`);
  return [value, (changed) => (changed === undefined ? removeItem() : setValue(changed))];
}
