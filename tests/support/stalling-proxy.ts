import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";

export const socketFolderOf = (databaseUrl: string) => new URL(databaseUrl).searchParams.get("host");

/** A TCP proxy to a test database. A stalled connection passes nothing on, not even that one end has closed. */
export async function startStallingProxy(databaseUrl: string) {
  const links = new Set();
  let stallsNew = false;
  let lastWords: string | undefined;
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    const far = connect(join(socketFolderOf(databaseUrl), ".s.PGSQL.5432"));
    const link = { near, far, stalled: stallsNew };
    links.add(link);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("error", () => link.stalled || to.destroy());
      from.on("end", () => link.stalled || to.end());
      from.on("data", (bytes) => link.stalled || to.write(bytes));
    }
    near.on("data", (bytes) => {
      link.stalled ||= lastWords !== undefined && bytes.includes(lastWords);
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  const dropOpen = () => {
    for (const link of links) link.stalled = true;
  };
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}`, search: "" }).href,
    /** As a NAT does: the open connections go silent, and new ones work. */
    dropOpen,
    freeze() {
      stallsNew = true;
      dropOpen();
    },
    /** The database gets a statement with these words, and its answer is lost. */
    stallAfter(words: string) {
      lastWords = words;
    },
    thaw() {
      stallsNew = false;
      lastWords = undefined;
    },
    stop() {
      server.close();
      for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
    },
  };
}
