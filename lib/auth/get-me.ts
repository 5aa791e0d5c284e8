import { z } from "zod";
import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { presentPerson } from "@/lib/org/people/list-people";
import { personViewSchema } from "@/lib/org/people/schema";
import { languageSchema } from "@/lib/org/people/set-region";
import { readRegion } from "@/lib/org/people/store";
import { MailChoice } from "@/prisma/generated/enums";
import { accountChecksFor, accountChecksSchema } from "./account-checks";

export const meSchema = personViewSchema
  .extend({
    readOnly: z.boolean(),
    accountChecks: accountChecksSchema,
    mail: z.enum(MailChoice),
    language: languageSchema,
    locale: z.string().nullable(),
    timeZone: z.string().nullable(),
  })
  .meta({ id: "Me" });

export type Me = z.output<typeof meSchema>;

export async function getMe(caller: Person): Promise<Me> {
  const directory = await loadDirectory();
  return {
    ...presentPerson(directory, caller),
    accountChecks: await accountChecksFor(directory, caller),
    readOnly: !caller.canDecide,
    mail: caller.mail,
    language: caller.language,
    ...(await readRegion(caller)),
  };
}
