import { once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { throughput } from "./measure";

const PAUSE_BETWEEN_REFRESHES_MS = 100;

/** The list that a tab shows: a requester's own requests, the company's for finance, or else the inbox. */
function listOf(account) {
  if (account === "finance") return "/requests";
  return account.startsWith("staff") ? "/requests?mine=true" : "/inbox";
}

/** Holds an event stream for each account, and reads again what its browser would when it is told of a change. */
export async function openTabs(cleanUp, { url, credentials }, accounts) {
  const tabs = { cut: 0, failedReads: 0 };
  let isClosed = false;
  const streams = [];
  cleanUp(() => {
    isClosed = true;
    for (const stream of streams) stream.destroy();
  });

  async function open(account) {
    const headers = { Cookie: credentials[account].cookie };
    async function read(path) {
      const response = await fetch(`${url}/api/v1${path}`, { headers }).catch(() => null);
      await response?.arrayBuffer().catch(() => null);
      if (!response?.ok) tabs.failedReads++;
    }
    const stale = new Set<string>();
    let isRunning = false;
    async function refresh() {
      isRunning = true;
      while (stale.size > 0 && !isClosed) {
        const reads = [...stale].map(read);
        stale.clear();
        await Promise.all(reads);
        caughtUp();
        await sleep(PAUSE_BETWEEN_REFRESHES_MS);
      }
      isRunning = false;
    }
    let caughtUp: () => void;
    const ready = new Promise<void>((resolve) => {
      caughtUp = resolve;
    });
    const stream = get(`${url}/api/live`, { agent: false, headers }).on("error", () => undefined);
    streams.push(stream);
    const [response] = await once(stream, "response");
    if (response.statusCode !== 200) throw new Error(`A stream was refused with ${response.statusCode}.`);
    response.on("close", () => tabs.cut++);
    createInterface({ input: response })
      .on("error", () => undefined)
      .on("line", (line) => {
        if (!line.startsWith("data: {")) return;
        stale.add("/inbox/counts").add(listOf(account));
        if (!JSON.parse(line.slice("data: ".length)).requestId) stale.add("/me").add("/company");
        if (!isRunning) void refresh();
      });
    await ready;
  }

  await throughput(accounts, open);
  return tabs;
}
