// `scripts/portable-ids.ts` relies on how Next.js builds. These fail if an upgrade makes it miss.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

test("each server action's id comes from its name and its path in the project", () => {
  const actions = Object.entries(
    JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8")).node,
  );
  expect(actions.length).toBeGreaterThan(20);
  for (const [id, { filename, exportedName }] of actions) {
    const file = filename.slice(filename.indexOf("app/"));
    expect(id.slice(2)).toBe(createHash("sha1").update(`${file}:${exportedName}`).digest("hex"));
  }
});

test("the browser's chunks are named by the plugin, and none holds the project's folder", () => {
  const folder = ".next/static/chunks";
  const chunks = readdirSync(folder).filter((name) => name.endsWith(".js"));
  expect(chunks.filter((name) => /^\d+[-.]/.test(name))).toEqual([]);
  expect(chunks.filter((name) => /^m[\da-f]{9}[-.]/.test(name)).length).toBeGreaterThan(0);
  for (const name of chunks)
    expect(readFileSync(join(folder, name), "utf8")).not.toContain(`${process.cwd()}/`);
});
