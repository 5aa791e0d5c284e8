import XOAuth2, { type XOAuth2Options } from "nodemailer/lib/xoauth2";
import { z } from "zod";
import type { MailOAuth } from "@/lib/platform/config";
import { processWide } from "@/lib/platform/process-wide";

const TIME_LIMIT_MS = 30_000;
const EXCHANGE_SCOPE = "https://outlook.office365.com/.default";

const grantSchema = z.object({ access_token: z.string(), expires_in: z.coerce.number() });
const refusalSchema = z.object({ error: z.string(), error_description: z.string().optional() });

const sources = processWide("mail tokens", () => new WeakMap<MailOAuth, Map<string, XOAuth2>>());

/** The client credentials grant, which Microsoft has for servers. nodemailer asks for the other two grants itself. */
async function askAsApp(
  tokenUrl: string,
  clientId: string,
  clientSecret: string,
): Promise<z.output<typeof grantSchema>> {
  const response = await fetch(tokenUrl, {
    method: "POST",
    body: new URLSearchParams({
      grant_type: "client_credentials",
      client_id: clientId,
      client_secret: clientSecret,
      scope: EXCHANGE_SCOPE,
    }),
    redirect: "error",
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  });
  const answer: unknown = await response.json().catch(() => null);
  const grant = grantSchema.safeParse(answer).data;
  if (grant) return grant;
  const refusal = refusalSchema.safeParse(answer).data;
  throw new Error(refusal ? Object.values(refusal).join(": ") : `It answered ${response.status}.`);
}

function grantOptions(oauth: MailOAuth): XOAuth2Options {
  if ("privateKey" in oauth || oauth.refreshToken) return oauth;
  return {
    provisionCallback(_user, _renew, done) {
      askAsApp(oauth.tokenUrl, oauth.clientId, oauth.clientSecret).then(
        ({ access_token, expires_in }) => done(null, access_token, Date.now() + expires_in * 1000),
        done,
      );
    },
  };
}

/** Who signs in with OAuth 2 at this address: a user with no password. */
export function oauthUserOf(url: URL): string | undefined {
  return url.username && !url.password ? decodeURIComponent(url.username) : undefined;
}

/** Sending and the mailbox share a user's token until it expires, or until one of them asks to `renew` it. */
export function accessToken(oauth: MailOAuth, user: string, renew: boolean): Promise<string> {
  const byUser = sources.get(oauth) ?? new Map<string, XOAuth2>();
  const source =
    byUser.get(user) ??
    new XOAuth2({ ...grantOptions(oauth), user, accessUrl: oauth.tokenUrl, requestTimeout: TIME_LIMIT_MS });
  sources.set(oauth, byUser.set(user, source));
  return new Promise((resolve, reject) => {
    source.getToken(renew, (error, token) =>
      error
        ? reject(new Error(`No sign-in token was given for the MAIL_OAUTH settings. ${error.message}`))
        : resolve(token),
    );
  });
}
