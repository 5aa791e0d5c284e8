"use server";

import { headers } from "next/headers";
import { signIn, signInToDemo, signOut } from "@/lib/auth/sign-in";
import { setUpCompany } from "@/lib/company/set-up-company";
import { acceptInvitation } from "@/lib/people/accept-invitation";
import { publicAction } from "../_server/action";

export const signInAction = publicAction(async (input: unknown) => signIn(input, await headers()));
export const signInToDemoAction = publicAction(async (email: string) => signInToDemo(email, await headers()));
export const signOutAction = publicAction(async () => signOut(await headers()));
export const setUpAction = publicAction(async (input: unknown) =>
  signIn(await setUpCompany(input), await headers()),
);
export const acceptInvitationAction = publicAction(async (input: unknown) =>
  signIn(await acceptInvitation(input), await headers()),
);
