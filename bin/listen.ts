import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { Settings } from "./settings";

function explain({ code, message }: NodeJS.ErrnoException, { host, port }: Settings): string {
  if (code === "EADDRINUSE") return `Port ${port} on ${host} is already in use. Set PORT to a free one.`;
  if (code === "EACCES") return `This user may not open port ${port}. Set PORT to one above 1023.`;
  return `HOST ${host} is not an address of this machine (${message}).`;
}

/** Takes the port before anything else is started. Requests wait until `handler` is ready. */
export async function listen(settings: Settings, handler: Promise<RequestListener>): Promise<Server> {
  const publicHost = new URL(settings.appUrl).host;
  const server = createServer(async (request, response) => {
    // Next.js refuses an action whose origin is not its own host, which a proxy may have rewritten.
    if (request.headers.origin === settings.appUrl) request.headers["x-forwarded-host"] = publicHost;
    request.headers["x-countersign-path"] = request.url;
    (await handler)(request, response);
  });
  // Longer than proxies keep an idle connection, so that they never reuse one just as it closes.
  server.keepAliveTimeout = 75_000;
  await once(server.listen(settings.port, settings.host), "listening").catch(
    (error: NodeJS.ErrnoException) => {
      throw new Error(explain(error, settings));
    },
  );
  return server;
}
