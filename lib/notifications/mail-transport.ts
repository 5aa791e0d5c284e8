import { createTransport } from "nodemailer";

const TIMEOUT_MS = 15_000;

/** A connection to the mail server that sends a password only over TLS, whatever else the address asks for. */
export function mailTransport(smtpUrl: string): ReturnType<typeof createTransport> {
  const url = new URL(smtpUrl);
  const signsIn =
    Boolean(url.username || url.password) ||
    [...url.searchParams.keys()].some((name) => name.startsWith("auth"));
  if (signsIn) {
    url.searchParams.set("requireTLS", "true");
    // It would have nodemailer take a plain connection for an encrypted one.
    url.searchParams.delete("secured");
  }
  return createTransport({
    url: signsIn ? url.href : smtpUrl,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
}

/** Says in the delivery log why nothing was sent, where nodemailer gives only the server's reply. */
export function explainMailError(error: NodeJS.ErrnoException): never {
  if (error.code !== "ETLS") throw error;
  throw new Error(
    `The mail server gave no secure connection, so neither the password nor the mail was sent. ${error.message}`,
  );
}
