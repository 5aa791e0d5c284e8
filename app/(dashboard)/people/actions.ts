"use server";

import { action } from "@/app/_server/action";
import { endDelegation, setDelegation } from "@/lib/org/people/delegations";
import { invitePerson, renewInvitation } from "@/lib/org/people/invite-person";
import { updatePerson } from "@/lib/org/people/update-person";

export const inviteAction = action(invitePerson);
export const renewInvitationAction = action(renewInvitation);
export const updatePersonAction = action(updatePerson);
export const setDelegationAction = action(setDelegation);
export const endDelegationAction = action(endDelegation);
