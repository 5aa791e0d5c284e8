import { readFileSync, writeFileSync } from "node:fs";

const megabytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

/** A process's highest resident memory during `work`, from the kernel's own mark. Only Linux offers it. */
export async function peakMbDuring(pid, work) {
  if (process.platform !== "linux") return work().then(() => Number.NaN);
  writeFileSync(`/proc/${pid}/clear_refs`, "5");
  await work();
  return megabytes(pid, "VmHWM");
}
