import { closeSync, fsyncSync, openSync, statSync } from "node:fs";

/** Makes a file, or a folder's list of names, outlast a power cut. */
export function syncPath(path: string): void {
  // Windows syncs only what is open for writing, and no folder: its file system journals names by itself.
  const onWindows = process.platform === "win32";
  if (onWindows && statSync(path).isDirectory()) return;
  const descriptor = openSync(path, onWindows ? "r+" : "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
