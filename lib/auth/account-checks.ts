import { z } from "zod";
import { sortByName } from "@/lib/language";
import { type Person, personOf, type Staff } from "@/lib/org/company/directory";
import { isAdmin } from "@/lib/org/company/permissions";
import { confirmersOf, namesOf } from "./second-person";

const check = z.object({
  email: z.string(),
  name: z.string(),
  adminName: z.string(),
  canConfirm: z.boolean(),
  confirmers: z.array(z.string()).meta({ description: "The names of those who can confirm it" }),
});

export const accountChecksSchema = z
  .object({
    recoveries: z.array(check.extend({ holdId: z.string() })),
    emailChanges: z.array(check.extend({ newEmail: z.string() })),
  })
  .meta({ description: "Recovered accounts and new addresses that wait to be confirmed" });

export type AccountChecks = z.output<typeof accountChecksSchema>;

// Every page asks, and a large company has 20,000 people to look through.
const knownWaiting = new WeakMap<Staff["people"], Person[]>();

function awaitingChecks({ people }: Staff): Person[] {
  const waiting =
    knownWaiting.get(people) ??
    [...people.values()].filter(({ active, holdId, newEmail }) => active && (holdId || newEmail));
  knownWaiting.set(people, waiting);
  return waiting;
}

/** What waits on the reader, or is about their own account. Admins see all of it. */
export async function accountChecksFor(directory: Staff, reader: Person): Promise<AccountChecks> {
  const checks: AccountChecks = { recoveries: [], emailChanges: [] };

  for (const person of sortByName(awaitingChecks(directory))) {
    const { email, name, holdId, heldById, newEmail, newEmailById } = person;

    const follows = reader.id === person.id || isAdmin(reader);
    const confirmers = await confirmersOf(directory, person);
    const about = (adminId: string, people: Person[]): z.output<typeof check> => ({
      email,
      name,
      adminName: personOf(directory, adminId).name,
      canConfirm: people.some(({ id }) => id === reader.id),
      confirmers: namesOf(people),
    });
    if (holdId && heldById) {
      const recovery = { ...about(heldById, confirmers.recovery), holdId };
      if (follows || recovery.canConfirm) checks.recoveries.push(recovery);
    }
    if (newEmail && newEmailById && follows)
      checks.emailChanges.push({ ...about(newEmailById, confirmers.email), newEmail });
  }
  return checks;
}
