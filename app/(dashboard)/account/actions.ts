"use server";

import { cookies, headers } from "next/headers";
import { z } from "zod";
import { action } from "@/app/_server/action";
import { THEMES, type Theme } from "@/components/account/themes";
import { changePassword } from "@/lib/auth/change-password";
import { setPaymentDetails } from "@/lib/auth/set-payment-details";
import { createToken, revokeToken } from "@/lib/auth/tokens";
import { beginTwoFactor, turnOffTwoFactor, turnOnTwoFactor } from "@/lib/auth/two-factor";
import { rememberRegion, setLanguage } from "@/lib/org/people/set-region";
import { parseInput } from "@/lib/platform/input";

const YEAR_SECONDS = 365 * 86_400;

export const createTokenAction = action(async (caller, input: unknown) =>
  createToken(caller, input, await headers()),
);
export const revokeTokenAction = action(revokeToken);
export const changePasswordAction = action(async (caller, input: unknown) =>
  changePassword(caller, input, await headers()),
);
export const beginTwoFactorAction = action(beginTwoFactor);
export const turnOnTwoFactorAction = action(async (caller, input: unknown) =>
  turnOnTwoFactor(caller, input, await headers()),
);
export const turnOffTwoFactorAction = action(turnOffTwoFactor);
export const setThemeAction = action(async (_, theme: Theme) => {
  const chosen = parseInput(z.enum(THEMES), theme);
  (await cookies()).set("theme", chosen, { maxAge: YEAR_SECONDS, sameSite: "lax" });
});
export const setPaymentDetailsAction = action(async (caller, input: unknown) =>
  setPaymentDetails(caller, input, await headers()),
);
export const setLanguageAction = action(setLanguage);
export const rememberRegionAction = action(rememberRegion);
