import { fork } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { join } from "node:path";

const JOB_FILES = ["commands-job.ts", "loop.ts", "measure.ts", "teams.ts"];

/** A side whose rounds run in a process of their own, from this source or from another checkout. */
export async function startCommands(cleanUp, database, checkout?: string) {
  if (checkout)
    for (const name of JOB_FILES)
      copyFileSync(join("tests/bench", name), join(checkout, "tests/bench", name));
  const child = fork("tests/bench/commands-job.ts", [JSON.stringify(database)], {
    cwd: checkout,
    execArgv: ["--import", "tsx"],
  });
  const exited = once(child, "exit");
  cleanUp(() => child.kill("SIGKILL") && exited);
  const failed = exited.then(() => ({ error: new Error("The commands' process has ended.") }));
  async function nextMessage() {
    const outcome = await Promise.race([once(child, "message"), failed]);
    if (outcome.error) throw outcome.error;
    return outcome[0];
  }
  await nextMessage();
  return { round: (atOnce) => child.send(atOnce) && nextMessage() };
}
