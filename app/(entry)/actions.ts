"use server";

import { headers } from "next/headers";
import { rememberBrowser, signInHere } from "@/app/_server/known-browser";
import { acceptInvitation } from "@/lib/auth/accept-invitation";
import { recoverAccount } from "@/lib/auth/recover-account";
import { requestReset, resetPassword } from "@/lib/auth/reset-password";
import { signInToDemo, signOut } from "@/lib/auth/sign-in";
import { startSingleSignOn } from "@/lib/auth/single-sign-on";
import { setUpCompany } from "@/lib/ops/company/set-up-company";
import { publicAction } from "../_server/action";

export const signInAction = publicAction(signInHere);
export const signInToDemoAction = publicAction(async (email: string) => signInToDemo(email, await headers()));
export const signOutAction = publicAction(async () => signOut(await headers()));
export const setUpAction = publicAction(async (input: unknown) => signInHere(await setUpCompany(input)));
export const acceptInvitationAction = publicAction(async (input: unknown) =>
  signInHere(await acceptInvitation(input)),
);
export const startSingleSignOnAction = publicAction(async (next: unknown) =>
  startSingleSignOn(next, await headers()),
);
export const requestResetAction = publicAction(requestReset);
export const resetPasswordAction = publicAction(async (input: unknown) =>
  rememberBrowser(await resetPassword(input)),
);
export const recoverAccountAction = publicAction(async (input: unknown) =>
  rememberBrowser(await recoverAccount(input)),
);
