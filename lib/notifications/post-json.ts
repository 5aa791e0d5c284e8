import { lookup } from "node:dns";
import http from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { phrase, say, t } from "@/lib/language";
import { SendFailure } from "./send-failure";

interface TargetOptions {
  allowPrivate: boolean;
}

// Standard Webhooks recommends 15 to 30.
const TIME_LIMIT_SECONDS = 30;
const LONGEST_REST_SECONDS = 86_400;
const STOPPED = "Countersign was stopped before the receiver answered.";
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NOT_PUBLIC = phrase(
  "The address is on a private or reserved network, which this server is set not to call.",
);

const FAILURES: Record<string, string> = {
  NOT_PUBLIC: NOT_PUBLIC.message,
  ENOTFOUND: "The host name was not found.",
  EAI_AGAIN: "The host name could not be looked up.",
  ECONNREFUSED: "The receiver refused the connection.",
  ECONNRESET: "The receiver closed the connection without answering.",
  EHOSTUNREACH: "The receiver could not be reached.",
  ENETUNREACH: "The receiver could not be reached.",
  ETIMEDOUT: "The receiver could not be reached.",
  EPROTO: "A secure connection could not be made. Check that the receiver uses https.",
};

/** Why `url` cannot be posted to, as far as can be told without the network. */
export function targetObstacle(url: string, { allowPrivate }: TargetOptions): string | null {
  const target = URL.parse(url);
  if (target?.protocol !== "https:" && target?.protocol !== "http:") {
    return t("Enter a full address that starts with https:// or http://.");
  }
  // Parsing has already turned spellings such as 0x7f.1 into the usual form.
  const host = target.hostname.replace(/^\[|\]$/g, "");
  const isPrivate = isIP(host) ? !isPublic(host) : /(^|\.)localhost\.?$/.test(host);
  return isPrivate && !allowPrivate ? say(NOT_PUBLIC) : null;
}

/** Resolves on a 2xx answer. Errors hold nothing of the URL, which may be a secret, nor of the answer's body. */
export async function postJson(
  url: string,
  body: string,
  headers: Record<string, string>,
  options: TargetOptions & { signal?: AbortSignal },
): Promise<void> {
  const obstacle = targetObstacle(url, options);
  if (obstacle) throw new Error(obstacle);

  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIME_LIMIT_SECONDS * 1000);
  const { statusCode: status = 0, headers: answered } = await send(new URL(url), body, {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": "Countersign", ...headers },
    signal: options.signal ? AbortSignal.any([deadline.signal, options.signal]) : deadline.signal,
    // A pooled connection would skip the look-up, and so the check.
    agent: false,
    lookup: options.allowPrivate ? lookup : lookUpPublic,
  })
    .catch((error: NodeJS.ErrnoException) => {
      throw new Error(options.signal?.aborted ? STOPPED : describeFailure(error));
    })
    .finally(() => clearTimeout(timer));

  if (status >= 200 && status < 300) return;
  const answer = `The receiver answered ${status} ${http.STATUS_CODES[status] ?? ""}`.trim();
  if (status === 410)
    throw new SendFailure(`${answer}, so the webhook was turned off.`, { isFinal: true, isGone: true });
  const isRedirect = status >= 300 && status < 400;
  throw new SendFailure(
    isRedirect ? `${answer}. Redirects are not followed: use the final address.` : `${answer}.`,
    { retryAfterSeconds: secondsToRest(answered) },
  );
}

/** An HTTP date is in GMT, also in the old form that does not say so. */
function parseHttpDate(text = ""): number {
  return /\d\d:\d\d:\d\d/.test(text) ? Date.parse(text.endsWith("GMT") ? text : `${text} GMT`) : Number.NaN;
}

/** Retry-After is a number of seconds or a date, which is counted from the receiver's own clock. */
function secondsToRest({ "retry-after": asked = "", date }: http.IncomingHttpHeaders): number {
  const seconds = /^\d+$/.test(asked)
    ? Number(asked)
    : (parseHttpDate(asked) - (parseHttpDate(date) || Date.now())) / 1000;
  return seconds > 0 ? Math.min(Math.ceil(seconds), LONGEST_REST_SECONDS) : 0;
}

function send(url: URL, body: string, options: http.RequestOptions): Promise<http.IncomingMessage> {
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? https : http)
      .request(url, options, (response) => {
        resolve(response);
        response.destroy();
      })
      .on("error", reject)
      // An answer that switches protocols closes the request with neither a response nor an error.
      .on("close", () => reject({ code: "ECONNRESET" }))
      .end(body);
  });
}

function isPublic(address: string): boolean {
  const parsed = ipaddr.parse(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** The socket connects to what this returns, so no second look-up can swap in another address. */
const lookUpPublic: LookupFunction = (hostname, options, done) => {
  lookup(hostname, { ...options, all: true }, (error, found) => {
    if (error) return done(error, []);
    const allowed = found.filter(({ address }) => isPublic(address));
    const [first] = allowed;
    if (!first) return done(Object.assign(new Error(NOT_PUBLIC.message), { code: "NOT_PUBLIC" }), []);
    return options.all ? done(null, allowed) : done(null, first.address, first.family);
  });
};

/** From the code alone: Node's own messages can quote the request or the receiver. */
function describeFailure({ code = "unknown" }: NodeJS.ErrnoException): string {
  if (code === "ABORT_ERR") return `The receiver did not answer within ${TIME_LIMIT_SECONDS} seconds.`;
  if (/CERT|SIGNATURE/.test(code)) return `The receiver's certificate is not trusted (${code}).`;
  return FAILURES[code] ?? `The request failed (${code}).`;
}
