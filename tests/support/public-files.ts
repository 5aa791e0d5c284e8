import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "vitest";

const folder = join(import.meta.dirname, "../../../shared/data");

/** Other people's files are kept outside the repository. Without them, the test skips. */
export function readPublicFile(path: string, skip: TestContext["skip"]): Buffer {
  skip(!existsSync(folder), "../shared/data is absent");
  return readFileSync(join(folder, path));
}
