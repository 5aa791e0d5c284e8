"use server";

import { headers } from "next/headers";
import { recoverAccount } from "@/lib/auth/recover-account";
import { requestReset, resetPassword } from "@/lib/auth/reset-password";
import { signIn, signInToDemo, signOut } from "@/lib/auth/sign-in";
import { startSingleSignOn } from "@/lib/auth/single-sign-on";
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
export const startSingleSignOnAction = publicAction(async (next: unknown) =>
  startSingleSignOn(next, await headers()),
);
export const requestResetAction = publicAction(requestReset);
export const resetPasswordAction = publicAction(resetPassword);
export const recoverAccountAction = publicAction(recoverAccount);
