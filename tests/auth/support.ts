import { TOTP } from "otpauth";
import { beforeEach } from "vitest";
import { listActivity } from "@/lib/audit/list-activity";
import { auth } from "@/lib/auth/auth";
import { hashPassword, setPassword } from "@/lib/auth/passwords";
import { signIn } from "@/lib/auth/sign-in";
import { beginTwoFactor, turnOnTwoFactor } from "@/lib/auth/two-factor";
import { atTime, now } from "@/lib/platform/clock";
import { createCompany, SETUP } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";

export const PASSWORD = SETUP.password;
export const NEW_PASSWORD = "another long password";

/** `admin`, `second` (also an admin) and `bea` have passwords. `sam` has joined without one. */
export function useAccounts() {
  const people = {};
  const restore = remembered(async () => {
    const company = await createCompany({
      people: [{ account: "second", roles: ["admin"] }, { account: "bea" }, { account: "sam" }],
      rules: null,
    });
    const hash = await hashPassword(PASSWORD);
    for (const { id } of [company.second, company.bea]) await setPassword(id, hash);
    return company;
  });
  useDatabase();
  beforeEach(async () => {
    Object.assign(people, await restore());
  });
  return people;
}

const START = Date.now();

export const atMinute = (minute, work) => atTime(new Date(START + minute * 60_000), work);
export const codeOf = (secret) => new TOTP({ secret }).generate({ timestamp: now().getTime() });
export const tryIn = ({ email }, extra = {}) =>
  signIn({ email, password: PASSWORD, ...extra }, new Headers());
export const lastActivity = async (admin) => (await listActivity(admin, {})).items[0];

/** The headers of a browser that has signed in. */
export async function sessionOf({ email }) {
  const { headers } = await auth().api.signInEmail({
    body: { email, password: PASSWORD },
    returnHeaders: true,
  });
  return new Headers({ cookie: headers.getSetCookie()[0].split(";")[0] });
}

export async function enrol(person, headers = new Headers()) {
  const { secret } = await beginTwoFactor(person, { password: PASSWORD });
  const codes = await atMinute(0, () => turnOnTwoFactor(person, { code: codeOf(secret) }, headers));
  return { secret, codes };
}
