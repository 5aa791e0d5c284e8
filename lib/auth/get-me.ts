import { z } from "zod";
import type { Person } from "@/lib/company/directory";
import { loadDirectory } from "@/lib/company/load-directory";
import { presentPerson } from "@/lib/people/list-people";
import { personViewSchema } from "@/lib/people/schema";
import { MailChoice } from "@/prisma/generated/enums";

export const meSchema = personViewSchema
  .extend({ readOnly: z.boolean(), mail: z.enum(MailChoice) })
  .meta({ id: "Me" });

export type Me = z.output<typeof meSchema>;

export async function getMe(caller: Person): Promise<Me> {
  return { ...presentPerson(await loadDirectory(), caller), readOnly: !caller.canDecide, mail: caller.mail };
}
