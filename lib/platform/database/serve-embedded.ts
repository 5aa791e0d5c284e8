import { once } from "node:events";
import { statfsSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { log } from "../log";

// Recovery ends by writing to the log, which grows 16 MB at a time.
const ROOM_TO_RECOVER = 32 * 1024 ** 2;
const RETRY_MS = 1000;

/**
 * PostgreSQL aborts when it cannot write its log. PGlite swallows that and calls into the wreck forever, so
 * this makes those calls throw. Resolves when it has happened.
 */
function whenAborted({ Module: module }: PGlite): Promise<void> {
  const refuse = (): never => {
    throw new Error("The embedded database has aborted.");
  };
  return new Promise((resolve) => {
    const onAbort = (): void => {
      Object.assign(module, {
        stackRestore: refuse,
        _PostgresMainLoopOnce: refuse,
        _PostgresSendReadyForQueryIfNecessary: refuse,
        // Or the socket would wait on a rollback before it closed.
        _IsTransactionBlock: () => 0,
      });
      resolve();
    };
    Object.assign(module, { onAbort });
  });
}

/** Until the disk has room, refuses each connection as PostgreSQL would, so that people are told why. */
async function waitForRoom(folder: string, path: string, signal: AbortSignal): Promise<void> {
  const fields = Buffer.from("SFATAL\0C53100\0MNo space left on device\0\0");
  const refusal = Buffer.concat([Buffer.from([0x45, 0, 0, 0, fields.length + 4]), fields]);
  const server = createServer((socket) =>
    socket.on("error", () => undefined).once("data", () => socket.end(refusal)),
  );
  const hasRoom = ({ bavail, bsize } = statfsSync(folder)): boolean => bavail * bsize >= ROOM_TO_RECOVER;
  await once(server.listen(path), "listening");
  try {
    do await sleep(RETRY_MS, undefined, { signal });
    while (!hasRoom());
  } finally {
    server.close();
  }
}

/** Serves the database on the socket at `path`, and opens it again after an abort. Resolves to a way to stop. */
export async function serveEmbedded(
  folder: string,
  path: string,
  open: (folder: string) => Promise<PGlite>,
): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const stopped = once(signal, "abort");

  /** Resolves once it serves, to a promise of its end. */
  async function start(): Promise<{ ended: Promise<void> }> {
    const db = await open(folder);
    const aborted = whenAborted(db).then(() => true);
    const server = new PGLiteSocketServer({ db, path });
    await server.start();
    const ended = Promise.race([aborted, stopped.then(() => false)]).then(async (hasAborted) => {
      await server.stop();
      if (!hasAborted) return db.close();
      log.error("The embedded database aborted. It will be opened again once its disk has 32 MB free");
      await db.fs?.closeFs();
    });
    return { ended };
  }

  async function keepServing(first: Promise<void>): Promise<void> {
    const report = (err: unknown): void => {
      if ((err as Error).name !== "AbortError")
        log.error({ err }, "The embedded database failed to close or open");
    };
    await first.catch(report);
    while (!signal.aborted) {
      await waitForRoom(folder, path, signal)
        .then(start)
        .then(({ ended }) => ended)
        .catch(report);
    }
  }

  const serving = keepServing((await start()).ended);
  return () => {
    stopping.abort();
    return serving;
  };
}
