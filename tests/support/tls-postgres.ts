import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startPostgres } from "./postgres-server";
import { freePort } from "./product";
import { socketFolderOf } from "./stalling-proxy";
import { postgresFolder } from "./system-programs";

/** A server that takes only TLS, on 127.0.0.1, with a certificate for `host` from an authority of its own. */
export async function startTlsPostgres(host: string) {
  const server = startPostgres();
  const folder = socketFolderOf(server.url);
  const { uid, gid } = statSync(folder);
  const run = (program, ...args) => execFileSync(program, args, { uid, gid, cwd: folder, stdio: "pipe" });
  const certify = (name, ...args) =>
    run(
      "openssl",
      ...`req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.crt`.split(
        " ",
      ),
      ...args,
    );
  certify("ca", "-subj", "/CN=A private authority");
  certify("data/server", "-subj", `/CN=${host}`, "-CA", "ca.crt", "-CAkey", "ca.key");
  writeFileSync(join(folder, "data/pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n");
  const port = await freePort();
  const options = `-k ${folder} -p ${port} -c listen_addresses=127.0.0.1 -c ssl=on -c fsync=off`;
  run(join(postgresFolder(), "pg_ctl"), "-D", "data", "-w", "-l", "log", "-o", options, "restart");
  return { port, authority: join(folder, "ca.crt"), stop: server.stop };
}
