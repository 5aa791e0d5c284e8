import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { isIP } from "node:net";
import { LIVE_PATH } from "@/app/api/v1/_http/answer-live";
import { languageInCookies } from "@/lib/language/language-cookie";
import { forReader } from "@/lib/platform/call-locale";
import { SOURCE_HEADER } from "@/lib/platform/services/rate-limit";
import { ActionAwareResponse } from "./action-response";
import { observe } from "./observe";
import { screenRequest } from "./screen-request";
import { setSecurityHeaders } from "./security-headers";
import type { Settings } from "./settings";

// Under the 30 seconds that container platforms allow before they kill a process.
const GRACE_MS = 20_000;
const SWEEP_MS = 50;

function explain({ code, message }: NodeJS.ErrnoException, { host, port }: Settings): string {
  if (code === "EADDRINUSE") return `Port ${port} on ${host} is already in use. Set PORT to a free one.`;
  if (code === "EACCES") return `This user may not open port ${port}. Set PORT to one above 1023.`;
  return `HOST ${host} is not an address of this machine (${message}).`;
}

/** A proxy adds its caller's address last. Those before it are the caller's own word. */
function sourceOf({ headers, socket }: IncomingMessage, behindProxy: boolean): string | undefined {
  const forwarded =
    behindProxy &&
    String(headers["x-forwarded-for"] ?? "")
      .split(",")
      .at(-1)
      ?.trim();
  return forwarded && isIP(forwarded) ? forwarded : socket.remoteAddress;
}

/**
 * Takes the port before anything else is started. Requests wait until `handler` is ready. Resolves to a
 * way to stop, which lets calls that are under way finish.
 */
export async function listen(
  settings: Settings,
  dev: boolean,
  handler: Promise<RequestListener>,
): Promise<() => Promise<void>> {
  const { host: publicHost, protocol } = new URL(settings.appUrl);
  const streams = new Set<ServerResponse>();
  const server = createServer(
    { ServerResponse: ActionAwareResponse as typeof ServerResponse },
    (request, response) => {
      // Next.js refuses an action whose origin is not its own host, which a proxy may have rewritten.
      if (request.headers.origin === settings.appUrl) request.headers["x-forwarded-host"] = publicHost;
      request.headers["x-countersign-path"] = request.url;
      request.headers[SOURCE_HEADER] = sourceOf(request, settings.behindProxy);
      // An answer to a change is small, and compressing it would cost a tenth of the call.
      if (request.method !== "GET") delete request.headers["accept-encoding"];
      setSecurityHeaders(request, response, protocol === "https:", dev);
      if (request.url === LIVE_PATH) streams.add(response.once("close", () => streams.delete(response)));
      observe(request, response, async () => {
        const refusal = screenRequest(request);
        if (refusal) response.writeHead(refusal.status, { "Content-Type": "text/plain" }).end(refusal.reason);
        else {
          const handle = await handler;
          // A program gets English, whatever its HTTP library asks for.
          const { authorization = "", "accept-language": accepted = "", cookie = "" } = request.headers;
          const answer = (): unknown => handle(request, response);
          if (/^Bearer /i.test(authorization)) forReader("", answer);
          else forReader(accepted, answer, languageInCookies(cookie));
        }
      });
    },
  );
  // Longer than proxies keep an idle connection, so that they never reuse one just as it closes.
  server.keepAliveTimeout = 75_000;
  await once(server.listen(settings.port, settings.host), "listening").catch(
    (error: NodeJS.ErrnoException) => {
      throw new Error(explain(error, settings));
    },
  );

  return async () => {
    const sweep = setInterval(() => {
      // Event streams never end by themselves. Their browsers reconnect, to another server if there is one.
      for (const stream of streams) stream.destroy();
      server.closeIdleConnections();
    }, SWEEP_MS);
    const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    // A busy client would otherwise keep its connection, and send more.
    server.prependListener("request", (_, response) => response.setHeader("Connection", "close"));
    await new Promise((resolve) => server.close(resolve));
    clearInterval(sweep);
    clearTimeout(deadline);
  };
}
