import { readFileSync } from "node:fs";
import { z } from "zod";
import { oauthUserOf } from "@/lib/notifications/mail-oauth";
import type { MailOAuth } from "@/lib/platform/config";

const GOOGLE_TOKEN_URL = "https://oauth2.googleapis.com/token";
const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

const keyFileSchema = z.object({ client_email: z.string(), private_key: z.string() });

function readKeyFile(file: string): { serviceClient: string; privateKey: string } {
  try {
    const key = keyFileSchema.parse(JSON.parse(readFileSync(file, "utf8")));
    return { serviceClient: key.client_email, privateKey: key.private_key };
  } catch {
    throw new Error("MAIL_OAUTH_KEY_FILE must name a Google service account's JSON key that can be read.");
  }
}

function checkedTokenUrl(url: string): string {
  const { protocol, hostname = "" } = URL.parse(url) ?? {};
  if (protocol === "https:" || (protocol === "http:" && LOOPBACK.test(hostname))) return url;
  throw new Error("MAIL_OAUTH_TOKEN_URL must be an address that uses https, unless it is on this machine.");
}

/** Reads the MAIL_OAUTH settings, or throws one line that names the bad one. */
export function readMailOAuth(environment: NodeJS.ProcessEnv): MailOAuth | undefined {
  const [tenant, refreshToken, keyFile, clientId, clientSecret, ownUrl] = [
    "TENANT",
    "REFRESH_TOKEN",
    "KEY_FILE",
    "CLIENT_ID",
    "CLIENT_SECRET",
    "TOKEN_URL",
  ].map((name) => environment[`MAIL_OAUTH_${name}`] || undefined);
  const ways = [tenant, refreshToken, keyFile].filter(Boolean).length;
  if (ways === 0 && !(clientId || clientSecret || ownUrl)) return undefined;
  if (ways !== 1)
    throw new Error(
      "Set exactly one of MAIL_OAUTH_TENANT for Microsoft 365, and MAIL_OAUTH_KEY_FILE or MAIL_OAUTH_REFRESH_TOKEN for Google.",
    );
  const urls = [environment.SMTP_URL, environment.IMAP_URL].flatMap((url) => URL.parse(url ?? "") ?? []);
  if (!urls.some(oauthUserOf))
    throw new Error("The MAIL_OAUTH settings need an SMTP_URL or IMAP_URL with a user and no password.");
  const usualUrl = tenant
    ? `https://login.microsoftonline.com/${encodeURIComponent(tenant)}/oauth2/v2.0/token`
    : GOOGLE_TOKEN_URL;
  const tokenUrl = checkedTokenUrl(ownUrl ?? usualUrl);
  if (keyFile) return { tokenUrl, ...readKeyFile(keyFile) };
  if (!clientId || !clientSecret)
    throw new Error("OAuth 2 for mail also needs MAIL_OAUTH_CLIENT_ID and MAIL_OAUTH_CLIENT_SECRET.");
  return { tokenUrl, clientId, clientSecret, ...(refreshToken && { refreshToken }) };
}
