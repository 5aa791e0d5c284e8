import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nginxPath } from "./system-programs";

/** Runs nginx on the documented configuration, with only its ports changed. Returns a way to stop it. */
export function startNginx(port: number, [first, second]: number[]) {
  const folder = mkdtempSync(join(tmpdir(), "countersign-nginx-"));
  // Started by root, its workers run as nobody.
  chmodSync(folder, 0o755);
  const ports = { "127.0.0.1:3000;": first, "127.0.0.1:3001;": second, "80;": port };
  const site = readFileSync(join(import.meta.dirname, "../../docs/nginx.conf"), "utf8").replace(
    /127\.0\.0\.1:\d+;|\b80;/g,
    (address) => `127.0.0.1:${ports[address]};`,
  );
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; events {} http { access_log off; ${scratch.join(" ")}\n${site} }`,
  );
  const nginx = spawn(nginxPath(), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], {
    stdio: "inherit",
  });
  const closed = once(nginx, "close");
  return async () => {
    nginx.kill();
    await closed;
    rmSync(folder, { recursive: true });
  };
}
