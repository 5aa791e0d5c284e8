// Installs and builds whatever is missing or out of date. Plain JavaScript, because it runs on a fresh clone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SCHEMA = "prisma/schema.prisma";
const LOCKFILE = "package-lock.json";
const APP_SOURCE = [
  SCHEMA,
  "package.json",
  "next.config.mjs",
  "scripts",
  "app",
  "components",
  "lib",
  "messages",
];
// Next.js salts action ids with this key, which is otherwise random for each build. It is no secret:
// it encrypts only what an action's closure holds, and no action here has one.
const ACTIONS_KEY = createHash("sha256").update("countersign").digest("base64");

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

/** @param {{ doing: string, command: string, inputs: string[], output: string, clear?: boolean, env?: object }} step */
function ensure({ doing, command, inputs, output, clear, env }) {
  const stamp = join(output, ".built-from");
  const wanted = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  rmSync(clear ? output : stamp, { force: true, recursive: true });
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
      ...env,
    },
  });
  if (status !== 0) {
    console.error(`${stdout}${stderr}\n\`${command}\` failed.`);
    process.exit(1);
  }
  writeFileSync(stamp, wanted);
}

// As the last step of this folder's own `npm install` or `npm ci`, there is nothing left to install,
// unless it left out the build tools.
const { npm_lifecycle_event: event, npm_command: npmCommand, npm_config_local_prefix: project } = process.env;
const installing = event === "prepare" && (npmCommand === "install" || npmCommand === "ci");
if (installing && project === process.cwd() && existsSync("node_modules/@tailwindcss/postcss")) {
  writeFileSync("node_modules/.built-from", fingerprint([LOCKFILE]));
}

// No dependency needs its install script, and Prisma's would download from outside the registry.
ensure({
  doing: "Installing packages",
  command: "npm ci --include=dev --ignore-scripts --no-dry-run --no-audit --no-fund",
  inputs: [LOCKFILE],
  output: "node_modules",
});
ensure({
  doing: "Generating the database client",
  command: "npx prisma generate",
  inputs: [LOCKFILE, SCHEMA],
  output: "prisma/generated",
});
// With only the core of next-intl, whose build tools an installed package has no use for.
ensure({
  doing: "Building the launcher",
  command:
    "npx esbuild bin/countersign.ts bin/receipt-worker.ts --bundle --splitting --format=esm --platform=node --packages=external --alias:next-intl=use-intl/core --outdir=dist",
  inputs: [LOCKFILE, SCHEMA, "package.json", "bin", "app/api", "lib", "messages", "prisma/demo"],
  output: "dist",
  // Chunks are named by their content, so old ones would pile up and be packed.
  clear: true,
});
ensure({
  doing: "Building the client",
  command: "npx tsc --project client --noCheck",
  inputs: [LOCKFILE, "client"],
  output: "dist/client",
  clear: true,
});
// Webpack, because `npm pack` drops the symbolic links that a Turbopack build relies on.
if (!process.argv.includes("--no-app")) {
  ensure({
    doing: "Building the app, which takes about a minute",
    command: [
      "npx next build --webpack",
      "node scripts/compress-assets.mjs",
      // A browser installs a service worker again only when its bytes change.
      `npx esbuild components/offline/service-worker.ts --bundle --minify --banner:js=//${fingerprint(APP_SOURCE)} --outfile=public/sw.js`,
    ].join(" && "),
    inputs: [LOCKFILE, ...APP_SOURCE],
    output: ".next",
    env: {
      NEXT_SERVER_ACTIONS_ENCRYPTION_KEY: ACTIONS_KEY,
      // Without the lockfile, which each release of npm rewrites in its own way.
      SOURCE_FINGERPRINT: fingerprint(APP_SOURCE).slice(0, 20),
    },
  });
}
