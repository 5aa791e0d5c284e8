import { createTransport, type SendMailOptions } from "nodemailer";
import type { MailOAuth } from "@/lib/platform/config";
import { accessToken, oauthUserOf } from "./mail-oauth";
import { SendFailure } from "./send-failure";

// RFC 5321, 4.5.3.2. Its longest wait, for the answer to a whole message, here covers every command.
const GREETING_MS = 5 * 60_000;
const ANSWER_MS = 10 * 60_000;

const ABOUT_THE_MESSAGE = ["MAIL FROM", "RCPT TO", "DATA"];
const ASKS_TO_SIGN_IN = /^53[0458]|\b5\.7\.57\b|\bauthenticat(e first|ion (is )?required)/i;
// Gmail's daily limit is 550 5.4.5, and Microsoft 365's is a 554 that names its quota. Both pass with time.
const THROTTLED =
  /\b5\.4\.5\b|SubmissionQuotaExceeded|throttl|\b(sending|relay|rate|daily|hourly) (limit|quota)|too many (messages|mails|connections)/i;

interface SmtpError extends NodeJS.ErrnoException {
  command?: string;
  response?: string;
}

/** A connection to the mail server that sends a password or token only over TLS, whatever else the address asks for. */
function mailTransport(smtpUrl: string, oauth?: MailOAuth): ReturnType<typeof createTransport> {
  const url = new URL(smtpUrl);
  const signsIn =
    Boolean(url.username || url.password) ||
    [...url.searchParams.keys()].some((name) => name.startsWith("auth"));
  if (signsIn) {
    url.searchParams.set("requireTLS", "true");
    // It would have nodemailer take a plain connection for an encrypted one.
    url.searchParams.delete("secured");
  }
  const user = oauth && oauthUserOf(url);
  if (user) url.username = "";
  const transport = createTransport({
    url: signsIn ? url.href : smtpUrl,
    ...(user && { auth: { type: "OAuth2", user } }),
    // nodemailer counts the wait for the greeting against both.
    connectionTimeout: GREETING_MS,
    greetingTimeout: GREETING_MS,
    socketTimeout: ANSWER_MS,
  });
  if (user)
    transport.set("oauth2_provision_cb", (_user, renew, done) => {
      accessToken(oauth, user, renew).then((token) => done(null, token), done);
    });
  return transport;
}

function isRefusedForGood({ command = "", response = "" }: SmtpError): boolean {
  return (
    response.startsWith("5") &&
    ABOUT_THE_MESSAGE.includes(command) &&
    !ASKS_TO_SIGN_IN.test(response) &&
    !THROTTLED.test(response)
  );
}

/** Says in the delivery log why nothing was sent, where nodemailer gives only the server's reply. */
function explain(error: SmtpError): SendFailure {
  if (error.code === "ETLS")
    return new SendFailure(
      `The mail server gave no secure connection, so neither the password nor the mail was sent. ${error.message}`,
    );
  return isRefusedForGood(error)
    ? new SendFailure(`The mail server refused it for good: ${error.response}`, { isFinal: true })
    : new SendFailure(error.message);
}

/** Sends one mail on a connection of its own. `signal` hangs up. */
export async function sendMail(
  message: SendMailOptions,
  { url, oauth }: { url: string; oauth?: MailOAuth },
  signal?: AbortSignal,
): Promise<void> {
  let isHandedOver = false;
  const transport = mailTransport(url, oauth).use("stream", (mail, done) => {
    mail.message.processFunc((content) =>
      content.once("end", () => {
        isHandedOver = true;
      }),
    );
    done();
  });
  await transport.sendMail({ ...message, signal }).catch((error: SmtpError) => {
    // A server that has the whole message and is slow to say so still delivers it (RFC 1047).
    if (isHandedOver && (signal?.aborted || error.code === "ETIMEDOUT"))
      throw new SendFailure(
        "The mail server took the whole mail but did not confirm it. It has probably arrived, so it is not sent again.",
        { isFinal: true },
      );
    throw explain(error);
  });
}
