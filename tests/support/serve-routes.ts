import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { afterAll, beforeAll } from "vitest";
import { POST as api } from "@/app/api/v1/[...path]/route";
import { POST as mcp } from "@/app/mcp/route";
import { listenForChanges } from "@/lib/platform/services/live";

/** Serves the API and /mcp over HTTP, on the test's database. `intercept` may answer a call instead. */
export function useRoutes() {
  const site = { url: "", intercept: (_request, _response) => false };
  const server = createServer(async (incoming, outgoing) => {
    if (site.intercept(incoming, outgoing)) return;
    const { method, headers } = incoming;
    const url = new URL(incoming.url, site.url);
    const body = method === "POST" ? Readable.toWeb(incoming) : undefined;
    const request = new Request(url, { method, headers, body, duplex: "half" });
    const params = { path: url.pathname.split("/").slice(3) };
    const response = await (url.pathname === "/mcp" ? mcp(request) : api(request, { params }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  const listening = new AbortController();
    let listened;
  beforeAll(async () => {
    listened = listenForChanges(listening.signal);
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => {
    server.close().closeAllConnections();
    listening.abort();
    return listened;
  });
  return site;
}
