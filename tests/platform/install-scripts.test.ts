import { expect, test } from "vitest";
import manifest from "@/package.json";
import lockfile from "@/package-lock.json";

test("no install script of a dependency goes unreviewed", () => {
  const withScripts = Object.entries(lockfile.packages)
    .filter(([, { hasInstallScript, os }]) => hasInstallScript && !os)
    .map(([path]) => path.replace("node_modules/", ""));
  expect(Object.keys(manifest.allowScripts)).toEqual(expect.arrayContaining(withScripts));
  // It downloads an engine, and an older npm ignores `allowScripts`. CONTRIBUTING.md has the remedy.
  expect(withScripts).not.toContain("@prisma/engines");
});
