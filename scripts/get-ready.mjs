// Installs and builds whatever is missing or out of date. Plain JavaScript, because it runs on a fresh clone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SCHEMA = "prisma/schema.prisma";
const LOCKFILE = "package-lock.json";

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash("sha256");
  const files = paths.flatMap((path) =>
    statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true, encoding: "utf8" }).map((name) => join(path, name))
      : path,
  );
  for (const file of files.sort()) if (statSync(file).isFile()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** @param {{ doing: string, command: string, inputs: string[], output: string }} step */
function ensure({ doing, command, inputs, output }) {
  const stamp = join(output, ".built-from");
  const wanted = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  rmSync(stamp, { force: true });
  console.error(`${doing}…`);
  const { status, stdout, stderr } = spawnSync(command, {
    shell: true,
    encoding: "utf8",
    env: {
      ...process.env,
      NEXT_TELEMETRY_DISABLED: "1",
      CHECKPOINT_DISABLE: "1",
      // `prisma generate` never runs this engine, but would download it if none were named.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    },
  });
  if (status !== 0) {
    console.error(`${stdout}${stderr}\n\`${command}\` failed.`);
    process.exit(1);
  }
  writeFileSync(stamp, wanted);
}

// No dependency needs its install script, and Prisma's would download from outside the registry.
ensure({
  doing: "Installing packages",
  command: "npm ci --include=dev --ignore-scripts --no-audit --no-fund",
  inputs: [LOCKFILE],
  output: "node_modules",
});
ensure({
  doing: "Generating the database client",
  command: "npx prisma generate",
  inputs: [LOCKFILE, SCHEMA],
  output: "prisma/generated",
});
ensure({
  doing: "Building the launcher",
  command:
    "npx esbuild bin/countersign.ts bin/receipt-worker.ts --bundle --splitting --format=esm --platform=node --packages=external --outdir=dist",
  inputs: [LOCKFILE, SCHEMA, "package.json", "bin", "lib", "prisma/demo"],
  output: "dist",
});
// Webpack, because `npm pack` drops the symbolic links that a Turbopack build relies on.
if (!process.argv.includes("--no-app")) {
  ensure({
    doing: "Building the app, which takes about a minute",
    command: "npx next build --webpack",
    inputs: [LOCKFILE, SCHEMA, "next.config.ts", "app", "components", "lib"],
    output: ".next",
  });
}
