import type { IncomingMessage } from "node:http";

/** The `bodySizeLimit` in next.config.mjs. */
const MAX_ACTION_BYTES = 2 * 1024 * 1024;

interface Refusal {
  status: number;
  reason: string;
}

function isWellEncoded(url: string): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/s, ""));
    return true;
  } catch {
    return false;
  }
}

function isFromAnotherSite({ headers }: IncomingMessage): boolean {
  if (headers.origin === undefined) return false;
  const [ownHost] = String(headers["x-forwarded-host"] ?? headers.host).split(",");
  return URL.parse(headers.origin)?.host !== ownHost?.trim();
}

function isMcp(url: string): boolean {
  return /^\/mcp(\?|$)/.test(url);
}

/** An address that programs call, and that limits its own input. */
export function isApi(url: string): boolean {
  return url.startsWith("/api/") || isMcp(url);
}

export function isAction({ method, url = "" }: IncomingMessage): boolean {
  return method === "POST" && !isApi(url);
}

/** Next.js refuses these too, but with a 500 and a logged error, as if the server were at fault. */
export function screenRequest(request: IncomingMessage): Refusal | null {
  const { url = "", headers } = request;
  if (!isWellEncoded(url)) return { status: 400, reason: "The address is not validly percent-encoded." };
  if ((isAction(request) || isMcp(url)) && isFromAnotherSite(request))
    return { status: 403, reason: "This came from another site. If it did not, check APP_URL." };
  if (isAction(request) && Number(headers["content-length"]) > MAX_ACTION_BYTES)
    return { status: 413, reason: "The body is larger than 2 MB." };
  return null;
}
