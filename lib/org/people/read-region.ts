import { forReader } from "@/lib/platform/call-locale";
import { lookUp } from "@/lib/platform/database/database";
import type { Person } from "../company/directory";

/** As a person's browser last gave them. */
interface Region {
  locale: string | null;
  timeZone: string | null;
}

export async function readRegion({ id }: Person): Promise<Region> {
  const [region] = await lookUp<Region>(`SELECT locale, "timeZone" FROM person WHERE id = $1`, [id]);
  return region ?? { locale: null, timeZone: null };
}

/** Runs `write` in the language and locale of someone who is not the caller, as mail needs. */
export async function writingTo<Value>(person: Person, write: () => Value): Promise<Awaited<Value>> {
  return await forReader((await readRegion(person)).locale ?? "", write, person.language);
}
