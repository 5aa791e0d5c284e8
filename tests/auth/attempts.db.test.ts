import { expect, test } from "vitest";
import { knownBrowserCookie } from "@/lib/auth/attempts";
import { confirmIdentity } from "@/lib/auth/confirm-identity";
import { signIn } from "@/lib/auth/sign-in";
import { sql } from "@/lib/platform/database/database";
import { statusOf } from "../policy/support";
import { PASSWORD, useAccounts } from "./support";

const people = useAccounts();
const from = (address, cookie = undefined) =>
  new Headers({
    "x-countersign-source": address,
    ...(cookie && { cookie: `${cookie.name}=${cookie.value}` }),
  });
const attempt = (headers, password = PASSWORD) =>
  statusOf(() => signIn({ email: people.bea.email, password }, headers));

/** Uses up attempts without the slow hash that each would cost. */
async function guess(times, headers) {
  await attempt(headers, "a wrong guess");
  await sql("UPDATE rate_limit SET count = count + $1", [times - 1]);
}

test("guesses from one place stop there, and keep nobody else out", async () => {
  await guess(10, from("192.0.2.1"));
  expect(await attempt(from("192.0.2.1"))).toBe(429);
  expect(await attempt(from("192.0.2.2"))).toBe(200);
  expect(await attempt(from("192.0.2.1", knownBrowserCookie(people.bea.email)))).toBe(200);
  await confirmIdentity(people.bea, PASSWORD, new Headers());
});

test("guesses from many places are bounded too, and still leave the owner's browser its own", async () => {
  await guess(50, from("192.0.2.1"));
  const own = knownBrowserCookie(people.bea.email);
  const borrowed = { ...own, value: knownBrowserCookie(people.second.email).value };
  for (const cookie of [undefined, borrowed, { ...own, value: "made.up" }])
    expect(await attempt(from("192.0.2.3", cookie))).toBe(429);
  expect(await attempt(from("192.0.2.3", own))).toBe(200);
});
