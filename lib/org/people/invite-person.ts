import { phrase, say, t } from "@/lib/language";
import { daysFromNow } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { defineEvent } from "@/lib/platform/events";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { newToken } from "@/lib/platform/secrets";
import { changesBetween, recordActivity } from "../company/activity";
import { changeCompany } from "../company/change-company";
import { command } from "../company/command";
import type { Person } from "../company/directory";
import { allow, isAdmin } from "../company/permissions";
import { recordGrants } from "./access-grants";
import { findPerson } from "./find-person";
import { readPlacement } from "./placement";
import { type InvitationLink, invitationSchema } from "./schema";
import { upsertInvitations } from "./store";

export const INVITATION_DAYS = 7;

export const peopleInvited = defineEvent<InvitationLink[]>("people invited");

const ADMINS_ONLY = phrase("Only an admin can invite people.");

export async function issueLinks(
  admin: Person,
  people: { id: string; email: string }[],
): Promise<InvitationLink[]> {
  await recordGrants(
    admin,
    people.map(({ id }) => ({ personId: id, what: "account" })),
  );
  const expiresAt = daysFromNow(INVITATION_DAYS).toISOString();
  const issued = people.map((person) => ({ ...person, token: newToken() }));
  await upsertInvitations(issued, expiresAt);
  const links = issued.map(({ email, token }) => ({
    email,
    link: `${config().appUrl}/invitation/${token}`,
    expiresAt,
  }));
  await peopleInvited.emit(links);
  return links;
}

export async function issueLink(
  admin: Person,
  person: { id: string; email: string },
): Promise<InvitationLink> {
  return (await issueLinks(admin, [person]))[0] as InvitationLink;
}

/** The person exists at once, so they can be made a manager, and cards can wait for them. */
export function invitePerson(caller: Person, input: unknown): Promise<InvitationLink> {
  return changeCompany(caller, async ({ actor, directory }) => {
    allow(isAdmin(actor), say(ADMINS_ONLY));
    const { email, name, roles = [], ...placement } = parseInput(invitationSchema, input);
    const existing = directory.byAddress.get(email);
    if (existing) throw invalidField("email", t("{name} already has this email.", { name: existing.name }));
    const person = await db().person.create({
      data: { email, name, roles, ...(await readPlacement(directory, placement)) },
    });
    const changes = changesBetween({}, { roles: roles.join(", "), manager: placement.manager ?? null });
    await recordActivity("person_invited", actor.id, { subject: `${name} (${email})`, changes });
    return issueLink(actor, person);
  });
}

/** Replaces a lost or expired link. Never for someone who has joined: it would let an admin sign in as them. */
export function renewInvitation(caller: Person, address: string): Promise<InvitationLink> {
  return command(caller, async ({ actor, directory }) => {
    allow(isAdmin(actor), say(ADMINS_ONLY));
    const person = findPerson(directory, address);
    if (person.joined) throw new Problem("conflict", t("{name} has already joined.", { name: person.name }));
    if (!person.active) throw new Problem("conflict", t("{name} is deactivated.", { name: person.name }));
    await recordActivity("person_invited", actor.id, { subject: `${person.name} (${person.email})` });
    return issueLink(actor, person);
  });
}
