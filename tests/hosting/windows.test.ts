import fs, { readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Server, Socket } from "node:net";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { storedSecret } from "@/bin/data-dir";
import { askForCopy, offerCopies } from "@/lib/ops/backups/live-copy";
import { sql } from "@/lib/platform/database/database";
import { syncPath } from "@/lib/platform/sync-path";
import { inside, useScratch } from "../backups/support";

const scratch = useScratch();
const { platform } = process;
const refusal = (code: string) => Object.assign(new Error(code), { code });

/** Linux's sockets with no file stand in for pipes. */
function asPipe(path: string) {
  if (!path.startsWith("//./pipe/")) throw refusal("EACCES");
  return `\0${path}`;
}

/** Windows syncs no folder and no read-only descriptor, and listens on no file. */
function simulateWindows() {
  Object.defineProperty(process, "platform", { value: "win32" });
  const { fsyncSync } = fs;
  vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    const flags = /flags:\s+(\d+)/.exec(readFileSync(`/proc/self/fdinfo/${descriptor}`, "utf8"))[1];
    if (Number.parseInt(flags, 8) % 4 === fs.constants.O_RDONLY) throw refusal("EPERM");
    fsyncSync(descriptor);
  });
  syncBuiltinESMExports();
  const { listen } = Server.prototype;
  vi.spyOn(Server.prototype, "listen").mockImplementation(function (path, ...rest) {
    return listen.call(this, asPipe(path), ...rest);
  });
  const { connect } = Socket.prototype;
  vi.spyOn(Socket.prototype, "connect").mockImplementation(function (to) {
    return connect.call(this, asPipe(to[0].path ?? to));
  });
}

afterEach(() => {
  Object.defineProperty(process, "platform", { value: platform });
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

test.runIf(platform === "linux")(
  "under Windows's rules the embedded database commits, and is copied live",
  async () => {
    const install = await scratch.install("embedded");
    simulateWindows();
    await inside(install, async () => {
      await sql("INSERT INTO department (id, name) VALUES (gen_random_uuid(), 'Sales'); CHECKPOINT");
      expect(await sql("SELECT name FROM department")).toEqual([{ name: "Sales" }]);
      const stop = await offerCopies(install.dataDir);
      const copy = await askForCopy(install.dataDir).finally(stop);
      expect(readFileSync(join(copy.dataDir, "database/PG_VERSION"), "utf8")).toMatch(/^\d+/);
    });
    expect(await askForCopy(install.dataDir)).toBeUndefined();

    fs.fsyncSync.mockClear();
    syncPath(install.dataDir);
    syncPath(join(install.dataDir, "database/PG_VERSION"));
    expect(fs.fsyncSync).toHaveBeenCalledOnce();
  },
);

test("the secret is made once on a disk that has no links", () => {
  const dataDir = scratch.path();
  fs.mkdirSync(dataDir);
  vi.spyOn(fs, "linkSync").mockImplementation(() => {
    throw refusal("EISDIR");
  });
  syncBuiltinESMExports();
  const secret = storedSecret(dataDir);
  expect(secret.length).toBeGreaterThanOrEqual(32);
  expect(storedSecret(dataDir)).toBe(secret);
  expect(fs.readdirSync(dataDir)).toEqual(["secret"]);
});
