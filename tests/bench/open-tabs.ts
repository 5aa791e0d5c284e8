import { once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { gatherChanges } from "@/components/data/gather-changes";
import { throughput } from "./measure";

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
    const onChange = gatherChanges(async (requestIds) => {
      const stale = ["/inbox/counts", listOf(account), ...(requestIds ? [] : ["/me", "/company"])];
      if (!isClosed) await Promise.all(stale.map(read));
      caughtUp();
    });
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
        const { requestId, involved } = JSON.parse(line.slice("data: ".length));
        void onChange(requestId, involved);
      });
    await ready;
  }

  // So that the server holds the pages' code too, as it would for real tabs.
  for (const page of ["/inbox", "/requests"])
    await (await fetch(url + page, { headers: { Cookie: credentials.finance.cookie } })).text();
  await throughput(accounts, open);
  return tabs;
}
