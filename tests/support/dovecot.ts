import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ImapFlow } from "imapflow";
import { freePort } from "./product";
import { dovecotPath } from "./system-programs";

const PASSWORD = "a p@ss/word";

async function untilItGreets(port: number, triesLeft = 400) {
  const socket = connect(port, "127.0.0.1");
  try {
    await once(socket, "data");
  } catch (error) {
    if (triesLeft === 0) throw error;
    await sleep(50);
    await untilItGreets(port, triesLeft - 1);
  } finally {
    socket.destroy();
  }
}

/** A private IMAP server on loopback, where any user name has a mailbox. It never runs as root, which Dovecot's mail processes refuse. */
export async function startDovecot() {
  const program = dovecotPath();
  const id = (flag) =>
    execFileSync("id", [flag, ...(process.getuid() === 0 ? ["nobody"] : [])])
      .toString()
      .trim();
  const [user, group, uid, gid] = [id("-un"), id("-gn"), Number(id("-u")), Number(id("-g"))];
  const folder = mkdtempSync(join(tmpdir(), "imap-"));
  chownSync(folder, uid, gid);
  const port = await freePort();
  // Dovecot 2.4 renamed these settings.
  const storage = execFileSync(program, ["--version"]).toString().startsWith("2.3")
    ? `mail_location = maildir:${folder}/mail/%u
       passdb {\n driver = static\n args = password={PLAIN.b64}${btoa(PASSWORD)}\n }
       userdb {\n driver = static\n args = uid=${uid} gid=${gid} home=${folder}\n }`
    : `mail_driver = maildir\n mail_path = ${folder}/mail/%{user}\n mail_home = ${folder}\n mail_uid = ${uid}\n mail_gid = ${gid}
       passdb static {\n password = {PLAIN.b64}${btoa(PASSWORD)}\n }`;
  const version = storage.includes("mail_driver")
    ? "dovecot_config_version = 2.4.0\ndovecot_storage_version = 2.4.0"
    : "";
  writeFileSync(
    join(folder, "dovecot.conf"),
    `${version}
    protocols = imap
    listen = 127.0.0.1
    ssl = no
    base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    auth_failure_delay = 0
    first_valid_uid = 1
    default_login_user = ${user}
    default_internal_user = ${user}
    default_internal_group = ${group}
    ${storage}
    service anvil {\n chroot =\n unix_listener anvil-auth-penalty {\n mode = 0\n }\n }
    service imap-login {\n chroot =\n inet_listener imap {\n port = ${port}\n }\n inet_listener imaps {\n port = 0\n }\n }
    `,
  );
  const dovecot = spawn(program, ["-F", "-c", join(folder, "dovecot.conf")], {
    uid,
    gid,
    cwd: folder,
    stdio: "inherit",
  });
  const exited = once(dovecot, "exit");
  await untilItGreets(port);

  return {
    urlOf: (account, path = "", password = PASSWORD) =>
      `imap://${account}:${encodeURIComponent(password)}@127.0.0.1:${port}/${path}`,
    async signedIn(account, work) {
      const client = new ImapFlow({
        host: "127.0.0.1",
        port,
        auth: { user: account, pass: PASSWORD },
        logger: false,
      });
      await client.connect();
      return work(client).finally(() => client.logout());
    },
    async stop() {
      dovecot.kill();
      await exited;
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
