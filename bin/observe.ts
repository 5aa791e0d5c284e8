import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { LIVE_PATH } from "@/app/api/v1/_http/answer-live";
import { calls } from "@/lib/platform/call";
import { log } from "@/lib/platform/log";
import { callSeconds } from "@/lib/platform/services/metrics";
import { isApi } from "./screen-request";

function kindOf({ url = "", method }: IncomingMessage): string {
  if (url.startsWith(LIVE_PATH)) return "stream";
  if (isApi(url)) return "api";
  if (url.startsWith("/_next/")) return "asset";
  return method === "POST" ? "action" : "page";
}

/** Queries and long segments can hold a sign-in link's token. Ids are kept. */
function loggablePath(url = ""): string {
  return url.replace(/\?.*/s, "").replace(/[^/]{37,}/g, "…");
}

/** Gives a call an id, a proxy's if it sent one, and logs and times the call when it ends. */
export function observe(request: IncomingMessage, response: ServerResponse, answer: () => void): void {
  const given = String(request.headers["x-request-id"] ?? "");
  const requestId = /^[\w-]{8,64}$/.test(given) ? given : randomUUID();
  const path = loggablePath(request.url);
  const stopTimer = callSeconds.startTimer({ kind: kindOf(request) });
  response.setHeader("X-Request-Id", requestId);
  response.once("close", () => {
    const status = response.statusCode;
    const ms = Math.round(stopTimer({ status }) * 1000);
    log[status >= 500 ? "warn" : "debug"](
      { requestId, method: request.method, path, status, ms },
      "Answered",
    );
  });
  calls.run({ id: requestId }, answer);
}
