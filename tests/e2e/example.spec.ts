import { execFile } from "node:child_process";
import { join } from "node:path";
import { expect, test, unique } from "./support/fixtures";

const EXAMPLE = join(import.meta.dirname, "../../examples/submit-and-wait.mjs");

function runExample(demo, amount, token = demo.demoToken("employee")) {
  const env = { COUNTERSIGN_URL: demo.url, COUNTERSIGN_TOKEN: token };
  const run = { output: "" };
  run.exited = new Promise((resolve) => {
    const args = [EXAMPLE, unique("Conference"), amount, unique("Shop")];
    const child = execFile(process.execPath, args, { env, timeout: 60_000 }, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, last: stdout.trim().split("\n").at(-1), stderr }),
    );
    child.stdout.on("data", (chunk) => {
      run.output += chunk;
    });
  });
  return run;
}

for (const [type, code, outcome] of [
  ["approve", 0, "Approved by manager"],
  ["reject", 1, "Rejected by manager"],
]) {
  test(`the example script waits for the manager to ${type}`, async ({ demo }) => {
    const run = runExample(demo, "1500.00");
    await expect.poll(() => run.output).toContain("waits on: manager@example.com");
    const path = `/requests/${run.output.split(" ")[1]}`;
    const { version } = (await demo.api("manager", "GET", path)).body;
    await demo.api("manager", "POST", `${path}/decisions`, { type, version, comment: "Seen" });
    expect(await run.exited).toMatchObject({ code, last: `${outcome}: 1500.00 USD` });
  });
}

test("the example script ends at once on a small amount, or on a refusal", async ({ demo }) => {
  expect(await runExample(demo, "12.00").exited).toMatchObject({
    code: 0,
    last: "Auto-approved (Small amount): 12.00 USD",
  });
  expect(await runExample(demo, "12.00", "cs_wrong").exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("unauthenticated"),
  });
});
