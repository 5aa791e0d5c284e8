import { decodeJwt } from "jose";
import type { Claims } from "./admit-person";

const WAIT_MS = 8000;

async function fetchJson(url: string, headers?: Record<string, string>): Promise<Claims> {
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(WAIT_MS) });
  if (!response.ok) throw new Error(`${new URL(url).pathname} answered ${response.status}.`);
  return response.json();
}

/**
 * What a provider says of someone, in an ID token that better-auth has verified and at /userinfo. Both are read,
 * since Okta gives `email_verified` only at /userinfo, which better-auth skips once the token has an address.
 */
export async function readClaims(
  discoveryUrl: string,
  { idToken, accessToken }: { idToken?: string; accessToken?: string },
): Promise<[Claims, ...Claims[]]> {
  const token: Claims = decodeJwt(idToken ?? "");
  const { userinfo_endpoint: endpoint } = await fetchJson(discoveryUrl);
  if (typeof endpoint !== "string" || !accessToken) return [token];
  // A failure refuses the sign-in, since the answer might have said that the address is unverified.
  const userInfo = await fetchJson(endpoint, { Authorization: `Bearer ${accessToken}` });
  if (userInfo.sub !== token.sub) throw new Error("/userinfo answered for another person than the ID token.");
  return [token, userInfo];
}
