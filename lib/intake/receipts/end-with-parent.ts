import { Worker } from "node:worker_threads";

const WATCH_PARENT = `
  const { workerData: parentId } = require("node:worker_threads");
  setInterval(() => process.ppid === parentId || process.kill(process.pid, "SIGKILL"), 250);
`;

/** Watches from a second thread, because a decoder stuck in a loop never sees its channel close. */
export function endWithParent(parentId: number): void {
  new Worker(WATCH_PARENT, { eval: true, execArgv: [], workerData: parentId }).unref();
}
