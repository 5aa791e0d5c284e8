import fs, { cpSync, mkdtempSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { startDatabase } from "@/bin/start-database";
import { sql } from "@/lib/platform/database/database";

test("the embedded database syncs every commit to disk", async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "countersign-test-"));
  cpSync(inject("embeddedTemplate"), dataDir, { recursive: true });
  const stop = await startDatabase({ dataDir }, "prisma/migrations");
  onTestFinished(() => stop().then(() => rmSync(dataDir, { recursive: true })));

  const fsync = vi.spyOn(fs, "fsyncSync");
  syncBuiltinESMExports();
  for (const name of ["One", "Two", "Three"]) {
    fsync.mockClear();
    await sql("INSERT INTO department (id, name) VALUES (gen_random_uuid(), $1)", [name]);
    expect(fsync).toHaveBeenCalled();
  }
});
