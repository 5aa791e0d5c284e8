import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { launch, startProduct } from "../support/product";
import { expect, submitByApi, test } from "./support/fixtures";

test("a running demo is backed up, and a paused request resumes in the restored one", async ({
  demo,
}, info) => {
  const file = info.outputPath("company.backup");
  const run = (command, settings) => launch(command, settings, file).exited;
  const refusal = (words) => ({
    code: 1,
    output: expect.stringMatching(`^Countersign cannot .*${words}.*\n$`),
  });
  const { id, version } = await submitByApi(demo, "employee", "1500");

  expect(await run("backup", demo.settings)).toEqual({ code: 0, output: expect.stringContaining(file) });
  expect(await run("backup", demo.settings)).toEqual(refusal("already exists"));
  expect(await run("restore", demo.settings)).toEqual(refusal("Another Countersign is using"));

  // Longer than a socket's path may be.
  const DATA_DIR = info.outputPath("restored".repeat(15));
  expect(await run("restore", { DATA_DIR })).toEqual(refusal("--new-secret"));
  expect(existsSync(DATA_DIR)).toBe(false);
  mkdirSync(DATA_DIR);
  copyFileSync(join(demo.settings.DATA_DIR, "secret"), join(DATA_DIR, "secret"));
  expect(await run("restore", { DATA_DIR })).toEqual({
    code: 0,
    output: expect.stringContaining("Restored"),
  });

  const restored = await startProduct("demo", { DATA_DIR });
  try {
    const decision = { type: "approve", version };
    const { body } = await restored.api(
      demo.demoToken("manager"),
      "POST",
      `/requests/${id}/decisions`,
      decision,
    );
    expect(body.status).toBe("approved");
    expect(await launch("backup", { DATA_DIR }, `${file}.2`).exited).toMatchObject({ code: 0 });
    expect(readdirSync(join(DATA_DIR, "copies"))).toEqual(["socket"]);
    expect(statSync(join(DATA_DIR, "copies")).mode & 0o777).toBe(0o700);
  } finally {
    await restored.stop();
  }
});
