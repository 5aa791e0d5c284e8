import { z } from "zod";
import { getMe, meSchema } from "@/lib/auth/get-me";
import { endDelegation, listDelegations, setDelegation } from "@/lib/people/delegations";
import { invitePerson, renewInvitation } from "@/lib/people/invite-person";
import { listColleagues, listPeople } from "@/lib/people/list-people";
import * as schema from "@/lib/people/schema";
import { updatePerson } from "@/lib/people/update-person";
import { pageSchema } from "@/lib/platform/paging";
import type { Operation } from "./operation";

const invitationLink = z.object({ email: z.string(), link: z.string(), expiresAt: z.string() });

export const peopleOperations: Operation[] = [
  {
    method: "GET",
    path: "/me",
    summary: "Read who you are",
    response: meSchema,
    run: (call) => getMe(call.caller),
  },
  {
    method: "GET",
    path: "/people",
    summary: "List people with their roles and managers (finance, auditor, admin)",
    query: schema.peopleQuery,
    response: pageSchema(schema.personViewSchema),
    run: (call) => listPeople(call.caller, call.input),
  },
  {
    method: "GET",
    path: "/colleagues",
    summary: "List active people's names and addresses",
    query: schema.peopleQuery,
    response: pageSchema(schema.colleagueSchema),
    run: (call) => listColleagues(call.input),
  },
  {
    method: "POST",
    path: "/people",
    summary: "Invite someone (admin)",
    body: schema.invitationSchema,
    response: invitationLink,
    status: 201,
    run: (call) => invitePerson(call.caller, call.input),
  },
  {
    method: "PATCH",
    path: "/people/{address}",
    summary: "Change or deactivate someone, and move their waiting cards (admin)",
    body: schema.personChangeSchema,
    response: schema.personViewSchema,
    run: (call) => updatePerson(call.caller, call.id, call.input),
  },
  {
    method: "POST",
    path: "/people/{address}/invitation",
    summary: "Replace the link of someone who has not joined (admin)",
    response: invitationLink,
    run: (call) => renewInvitation(call.caller, call.id),
  },
  {
    method: "GET",
    path: "/delegations",
    summary: "List current and coming delegations",
    response: pageSchema(schema.delegationViewSchema),
    run: (call) => listDelegations(call.caller),
  },
  {
    method: "POST",
    path: "/delegations",
    summary: "Let someone decide in your place between two dates",
    body: schema.delegationSchema,
    response: schema.delegationViewSchema,
    status: 201,
    run: (call) => setDelegation(call.caller, call.input),
  },
  {
    method: "DELETE",
    path: "/delegations/{id}",
    summary: "End a delegation",
    response: schema.delegationViewSchema,
    run: (call) => endDelegation(call.caller, call.id),
  },
];
