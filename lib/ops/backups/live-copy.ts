import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import pLimit from "p-limit";
import { config } from "@/lib/platform/config";
import { embeddedFolder, isEmbeddedInUse } from "@/lib/platform/database/embedded";
import { log } from "@/lib/platform/log";
import { newPipe } from "@/lib/platform/new-pipe";
import { fingerprintOf } from "@/lib/platform/secrets";
import { copyOpenDatabase } from "./copy-files";

// Only the server may open the embedded database, so `backup` asks it for a copy and reads that at its own pace.

export interface LiveCopy {
  /** Opens like any DATA_DIR. */
  dataDir: string;
  /** Of the secret that the server runs with, which the asker may not have. */
  secretFingerprint: string;
  discard(): Promise<void>;
}

type Answer = { name: string; secretFingerprint: string } | { error: string };

const SOCKET = "socket";
// macOS allows 104 bytes and Linux 108, and a longer path is cut short with no error.
const MAX_SOCKET_PATH = 100;
const HEARTBEAT_MS = 5000;
const ANSWER_TIMEOUT_MS = 60_000;

const copiesFolder = (dataDir: string): string => join(dataDir, "copies");
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Windows has pipes in place of socket files. The file then holds a pipe's name, which nobody else can take first. */
async function pipeNamedIn(file: string): Promise<string> {
  if (!existsSync(file)) await writeFile(file, newPipe());
  return readFile(file, "utf8");
}

/** Calls `use` with a path to the folder's socket, through a temporary link if the real one is too long. */
async function withSocketPath<Value>(folder: string, use: (path: string) => Promise<Value>): Promise<Value> {
  if (process.platform === "win32") return use(await pipeNamedIn(join(folder, SOCKET)));
  if (Buffer.byteLength(join(folder, SOCKET)) <= MAX_SOCKET_PATH) return use(join(folder, SOCKET));
  const short = await mkdtemp(join(tmpdir(), "countersign-"));
  try {
    await symlink(folder, join(short, "to"));
    return await use(join(short, "to", SOCKET));
  } finally {
    await remove(short);
  }
}

/** Makes a copy for the asker. Resolves to its folder. */
async function makeCopy(dataDir: string, socket: Socket): Promise<string | undefined> {
  const send = (reply: Answer): boolean => socket.write(`${JSON.stringify(reply)}\n`);
  let copy: string | undefined;
  try {
    copy = await mkdtemp(join(copiesFolder(dataDir), "copy-"));
    await copyOpenDatabase(embeddedFolder(dataDir), embeddedFolder(copy));
    send({ name: basename(copy), secretFingerprint: fingerprintOf(config().secret) });
  } catch (error) {
    send({ error: (error as Error).message });
    socket.end();
  }
  return copy;
}

/** Answers `backup` on a socket that only this user can reach. Resolves to a way to stop. */
export async function offerCopies(dataDir: string): Promise<() => Promise<void>> {
  const folder = copiesFolder(dataDir);
  const oneAtATime = pLimit(1);
  const askers = new Set<Socket>();
  const warn = (err: unknown): void => log.warn({ err }, "A copy for a backup could not be removed");

  const server = createServer(async (socket) => {
    askers.add(socket);
    const gone = new Promise((resolve) => socket.on("close", resolve));
    socket.on("error", () => socket.destroy()).resume();
    const heartbeat = setInterval(() => socket.write("\n"), HEARTBEAT_MS);
    const copy = await oneAtATime(() => (socket.destroyed ? undefined : makeCopy(dataDir, socket)));
    clearInterval(heartbeat);
    await gone;
    askers.delete(socket);
    // The asker may have been killed. If it is this server that is stopping, the asker is still reading.
    if (copy && server.listening) await remove(copy).catch(warn);
  });

  try {
    await mkdir(folder, { recursive: true });
    await chmod(folder, 0o700);
    for (const name of await readdir(folder)) {
      const path = join(folder, name);
      if (!name.startsWith("copy-") || !isEmbeddedInUse(path)) await remove(path);
    }
    await withSocketPath(folder, (path) => once(server.listen(path), "listening"));
  } catch (err) {
    log.warn({ err }, "DATA_DIR cannot hold a socket, so `countersign backup` needs this server stopped");
  }

  return async () => {
    server.close();
    for (const socket of askers) socket.destroy();
    await oneAtATime(() => remove(join(folder, SOCKET)));
  };
}

async function reachServer(dataDir: string): Promise<Socket | undefined> {
  try {
    return await withSocketPath(copiesFolder(dataDir), async (path) => {
      const socket = connect(path);
      await once(socket, "connect");
      return socket;
    });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ECONNREFUSED") return undefined;
    throw new Error(
      `The running Countersign cannot be reached (${code}). Run this as the user that runs it.`,
    );
  }
}

function readAnswer(socket: Socket): Promise<Answer> {
  return new Promise((resolve) => {
    const giveUp = (): void => resolve({ error: "it stopped answering" });
    socket.setTimeout(ANSWER_TIMEOUT_MS, giveUp).on("close", giveUp);
    if (socket.destroyed) giveUp();
    createInterface({ input: socket })
      .on("error", giveUp)
      .on("line", (line) => line && resolve(JSON.parse(line)));
  });
}

/** Resolves to nothing when no server is running on this DATA_DIR. */
export async function askForCopy(dataDir: string): Promise<LiveCopy | undefined> {
  const socket = await reachServer(dataDir);
  if (!socket) return undefined;
  const reply = await readAnswer(socket);
  if ("error" in reply) {
    socket.destroy();
    throw new Error(`The running Countersign could not copy its database (${reply.error}).`);
  }
  const copy = join(copiesFolder(dataDir), reply.name);
  return {
    dataDir: copy,
    secretFingerprint: reply.secretFingerprint,
    discard: () => remove(copy).finally(() => socket.destroy()),
  };
}
