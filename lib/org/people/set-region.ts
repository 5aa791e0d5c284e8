import { z } from "zod";
import { currentLocale, LANGUAGES, type Language } from "@/lib/language";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { changePreference } from "../company/change-company";
import { everydayScopeFor } from "../company/command";
import type { Person } from "../company/directory";
import { settingsSchema } from "../company/schema";

export const languageSchema = z.enum(Object.keys(LANGUAGES) as Language[]).nullable();

export async function setLanguage(caller: Person, input: unknown): Promise<void> {
  const data = parseInput(z.object({ language: languageSchema }), input);
  await changePreference(
    caller,
    ({ actor }) => db().person.update({ where: { id: actor.id }, data }),
    everydayScopeFor,
  );
}

/** Kept outside the directory, so that someone with two browsers holds up nobody's commands. */
export async function rememberRegion({ id }: Person, input: unknown): Promise<void> {
  const { timeZone } = parseInput(settingsSchema.pick({ timeZone: true }), input);
  await db().person.update({ where: { id }, data: { timeZone, locale: currentLocale() } });
}
