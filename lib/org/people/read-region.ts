import { forReader } from "@/lib/platform/call-locale";
import type { Person } from "../company/directory";
import { readRegion } from "./store";

/** Runs `write` in the language and locale of someone who is not the caller, as mail needs. */
export async function writingTo<Value>(person: Person, write: () => Value): Promise<Awaited<Value>> {
  return await forReader((await readRegion(person)).locale ?? "", write, person.language);
}
