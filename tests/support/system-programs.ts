import { type ExecFileSyncOptions, execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function canInstall(): boolean {
  return process.getuid?.() === 0 && onPath("apt-get") !== undefined;
}

function findOrInstall(debianPackage: string, find: () => string | undefined): string {
  const found = find();
  if (found) return found;
  if (canInstall()) {
    console.error(`Installing ${debianPackage}…`);
    const options: ExecFileSyncOptions = {
      stdio: ["ignore", 2, 2],
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    };
    execFileSync("apt-get", ["update", "-qq"], options);
    execFileSync("apt-get", ["install", "-qq", "-y", "--no-install-recommends", debianPackage], options);
  }
  const installed = find();
  if (installed) return installed;
  throw new Error(
    `The tests need ${debianPackage}. Run \`sudo apt-get install ${debianPackage}\`, or put it on PATH another way.`,
  );
}

export function chromiumPath(): string {
  // The headless shell opens a page in about half the time. Where it cannot be installed, any Chromium will do.
  const names = [
    "chromium-headless-shell",
    ...(canInstall() ? [] : ["chromium", "chromium-browser", "google-chrome"]),
  ];
  return findOrInstall("chromium-headless-shell", () => process.env.CHROMIUM_PATH ?? onPath(...names));
}

/** The folder that holds `initdb` and `pg_ctl`. */
export function postgresFolder(): string {
  return findOrInstall("postgresql", () => {
    const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort((a, b) => +b - +a) : [];
    const initdb =
      versions.map((version) => join(DEBIAN_POSTGRES, version, "bin/initdb")).find(existsSync) ??
      onPath("initdb");
    return initdb && dirname(initdb);
  });
}

export function nginxPath(): string {
  // Debian keeps it off the PATH of users other than root.
  return findOrInstall("nginx", () => onPath("nginx") ?? ["/usr/sbin/nginx"].find(existsSync));
}

export function pgbouncerPath(): string {
  return findOrInstall("pgbouncer", () => onPath("pgbouncer") ?? ["/usr/sbin/pgbouncer"].find(existsSync));
}

export function dovecotPath(): string {
  // Debian's dovecot-core has the program, but cannot serve IMAP alone.
  const lacksImap = () => existsSync("/usr/lib/dovecot/anvil") && !existsSync("/usr/lib/dovecot/imap");
  return findOrInstall("dovecot-imapd", () =>
    lacksImap() ? undefined : (onPath("dovecot") ?? ["/usr/sbin/dovecot"].find(existsSync)),
  );
}
