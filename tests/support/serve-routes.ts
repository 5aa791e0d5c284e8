import { once } from "node:events";
import { createServer } from "node:http";
import { toNodeHandler } from "srvx/node";
import { afterAll, beforeAll } from "vitest";
import { POST as mcp } from "@/app/mcp/route";
import { withApi } from "@/bin/serve-api";
import { listenForChanges } from "@/lib/platform/services/live";

/** Serves the API and /mcp over HTTP, on the test's database. `intercept` may answer a call instead. */
export function useRoutes() {
  const site = { url: "", intercept: (_request, _response) => false };
  const answer = withApi(toNodeHandler(mcp));
  const server = createServer(
    (request, response) => site.intercept(request, response) || answer(request, response),
  );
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
