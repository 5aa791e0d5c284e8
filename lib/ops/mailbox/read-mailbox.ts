import type { FetchMessageObject, FetchQueryObject, ImapFlow } from "imapflow";
import { MAX_MAIL_BYTES } from "@/lib/intake/receipts/limits";
import { t } from "@/lib/language";
import { accessToken, oauthUserOf } from "@/lib/notifications/mail-oauth";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { log } from "@/lib/platform/log";
import { Problem } from "@/lib/platform/problem";
import { sha256 } from "@/lib/platform/secrets";
import { takeMessage } from "./take-message";

const MESSAGES_A_TURN = 100;

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

type SignIn = { user: string } & ({ pass: string } | { accessToken: string });

/** The last token that the mailbox refused, which may have been revoked before it expired. */
let refusedToken: string | undefined;

async function signInFor(url: URL): Promise<SignIn> {
  const { mailOAuth } = config();
  const user = decodeURIComponent(url.username);
  if (!mailOAuth || !oauthUserOf(url)) return { user, pass: decodeURIComponent(url.password) };
  const token = await accessToken(mailOAuth, user, false);
  return { user, accessToken: token === refusedToken ? await accessToken(mailOAuth, user, true) : token };
}

async function clientFor(url: URL, auth: SignIn): Promise<ImapFlow> {
  // Loaded here, so that a server with no mailbox does not hold it in memory.
  const { ImapFlow } = await import("imapflow");
  const secure = url.protocol === "imaps:";
  const client = new ImapFlow({
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port) || (secure ? 993 : 143),
    secure,
    // The password or token leaves this machine only over TLS.
    doSTARTTLS: secure ? undefined : !LOOPBACK.test(url.hostname),
    auth,
    disableAutoIdle: true,
    socketTimeout: 120_000,
    logger: false,
  });
  // The call that was under way rejects too.
  return client.on("error", () => undefined);
}

/** What to tell the operator. The library's own message for any refusal is "Command failed". */
function describeFailure(error: unknown, auth: SignIn): string {
  const { authenticationFailed, mailboxMissing } = error as {
    authenticationFailed?: boolean;
    mailboxMissing?: boolean;
  };
  if (authenticationFailed && "accessToken" in auth)
    return "The receipts mailbox refused the sign-in token. Check that the MAIL_OAUTH app may open the user in IMAP_URL";
  if (authenticationFailed) return "The receipts mailbox refused the user name or password in IMAP_URL";
  if (mailboxMissing) return "The receipts mailbox has no folder of the name in IMAP_URL";
  return "The receipts mailbox at IMAP_URL could not be reached";
}

/**
 * Opens the folder, and resolves to the number under which its UIDs hold. Two folders can have the same UIDVALIDITY,
 * so the upper bits tell them apart: after IMAP_URL has changed, the new folder is read from its start.
 */
async function openFolder(client: ImapFlow, url: URL): Promise<bigint> {
  const folder = decodeURIComponent(url.pathname.slice(1)) || "INBOX";
  await client.connect();
  const { uidValidity } = await client.mailboxOpen(folder, { readOnly: true });
  const place =
    Buffer.from(sha256(`${url.username} ${url.host} ${folder}`), "base64url").readUInt32BE() >>> 1;
  return (BigInt(place) << 32n) + uidValidity;
}

/** Takes the receipts out of the messages that have come since it last ran. It changes nothing in the mailbox. */
export async function readMailbox(): Promise<void> {
  const { mailbox } = config();
  if (!mailbox) return;
  const url = new URL(mailbox.url);
  const auth = await signInFor(url).catch((err: unknown) =>
    log.error({ err }, "The receipts mailbox could not be signed in to"),
  );
  if (!auth) return;
  const client = await clientFor(url, auth);
  try {
    const uidValidity = await openFolder(client, url).catch((err: { authenticationFailed?: boolean }) => {
      if (err.authenticationFailed && "accessToken" in auth) refusedToken = auth.accessToken;
      log.error({ err }, describeFailure(err, auth));
    });
    if (!uidValidity) return;
    const last = Number(
      (await db().receivedMail.aggregate({ where: { uidValidity }, _max: { uid: true } }))._max.uid ?? 0,
    );
    // A range that ends in * always holds the newest message, even if that is below its start.
    const uids = ((await client.search({ uid: `${last + 1}:*` }, { uid: true })) || []).filter(
      (uid) => uid > last,
    );
    for (const uid of uids.sort((one, other) => one - other).slice(0, MESSAGES_A_TURN)) {
      const fetchParts = async (parts: FetchQueryObject): Promise<Partial<FetchMessageObject>> =>
        (await client.fetchOne(String(uid), parts, { uid: true })) || {};
      const { headers, size = 0 } = await fetchParts({ size: true, headers: true });
      if (!headers) continue;
      await takeMessage({ uidValidity, uid }, headers, async () => {
        if (size <= MAX_MAIL_BYTES) return (await fetchParts({ source: true })).source ?? new Uint8Array();
        throw new Problem(
          "too_large",
          t("This file is larger than {most} MB.", { most: MAX_MAIL_BYTES / 1024 ** 2 }),
        );
      });
    }
  } finally {
    client.close();
  }
}
