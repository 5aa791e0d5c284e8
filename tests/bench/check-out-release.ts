import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const RELEASE_0_1_0 = "4b6540c";

/** The source of release 0.1.0, from this clone's history, on today's packages. */
export function checkOutRelease(cleanUp): string {
  const folder = mkdtempSync(join(tmpdir(), "countersign-release-"));
  cleanUp(() => rmSync(folder, { recursive: true }));
  execFileSync("git", ["archive", "--output", join(folder, "source.tar"), RELEASE_0_1_0]);
  execFileSync("tar", ["-xf", "source.tar"], { cwd: folder });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
  execFileSync("npx", ["prisma", "generate"], { cwd: folder, env, stdio: "pipe" });
  return folder;
}
