import { closeSync, fsyncSync, openSync } from "node:fs";

/** Makes a file, or a folder's list of names, outlast a power cut. */
export function syncPath(path: string): void {
  const descriptor = openSync(path, "r");
  fsyncSync(descriptor);
  closeSync(descriptor);
}
