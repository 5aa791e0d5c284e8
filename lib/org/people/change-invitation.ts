import { t } from "@/lib/language";
import { db } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { changesBetween, recordActivity } from "../company/activity";
import { changeCompany } from "../company/change-company";
import type { Scope } from "../company/command";
import type { Person } from "../company/directory";
import { allow, isAdmin } from "../company/permissions";
import { findPerson } from "./find-person";
import { issueLink } from "./invite-person";
import { type Colleague, type InvitationLink, invitationCorrectionSchema } from "./schema";
import { isOnRecord } from "./store";

/** Never someone who has joined: an admin could otherwise take over their account, or erase their history. */
function findInvited({ actor, directory }: Scope, address: string): Person {
  allow(isAdmin(actor), t("Only an admin can invite people."));
  const person = findPerson(directory, address);
  if (person.joined) throw new Problem("conflict", t("{name} has already joined.", { name: person.name }));
  return person;
}

/** Moves an invitation to another address. The new link replaces the one that went astray. */
export function correctInvitation(caller: Person, address: string, input: unknown): Promise<InvitationLink> {
  return changeCompany(caller, async (scope) => {
    const { id, name, active, email: before } = findInvited(scope, address);
    if (!active) throw new Problem("conflict", t("{name} is deactivated.", { name }));
    const { email } = parseInput(invitationCorrectionSchema, input);
    if (email === before)
      throw invalidField("email", t("This is the email that the invitation already has."));
    const existing = scope.directory.byAddress.get(email);
    if (existing) throw invalidField("email", t("{name} already has this email.", { name: existing.name }));

    await db().person.update({ where: { id }, data: { email } });
    const changes = changesBetween({ email: before }, { email });
    await recordActivity("person_changed", scope.actor.id, { subject: name, changes });
    return issueLink(scope.actor, { id, email });
  });
}

/** Removes someone who has not joined, unless other people or records already point to them. */
export function deleteInvitation(caller: Person, address: string): Promise<Colleague> {
  return changeCompany(caller, async (scope) => {
    const { id, name, email } = findInvited(scope, address);
    const report = [...scope.directory.people.values()].find(({ managerId }) => managerId === id);
    if (report)
      throw new Problem(
        "conflict",
        t("{report} reports to {name}. Choose another manager first.", { report: report.name, name }),
      );
    if (await isOnRecord(id))
      throw new Problem(
        "conflict",
        t(
          "{name} is already named in a request, the policy or another record. Correct the email, or deactivate them instead.",
          { name },
        ),
      );

    await db().invitation.deleteMany({ where: { personId: id } });
    await db().delegation.deleteMany({ where: { personId: id } });
    await db().notification.deleteMany({ where: { OR: [{ personId: id }, { actorId: id }] } });
    await db().person.delete({ where: { id } });
    await recordActivity("invitation_deleted", scope.actor.id, { subject: `${name} (${email})` });
    return { name, email };
  });
}
