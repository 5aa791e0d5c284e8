import { randomUUID } from "node:crypto";

/** On Windows a local socket is a named pipe, and no file. Forward slashes, because pg takes only those for a path. */
export function newPipe(): string {
  return `//./pipe/countersign-${randomUUID()}`;
}
