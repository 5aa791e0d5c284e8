import type { RequestListener } from "node:http";
import compression from "compression";
import { toNodeHandler } from "srvx/node";
import { API_PREFIX, answerCall } from "@/app/api/v1/_http/answer-call";
import { answerLive, LIVE_PATH } from "@/app/api/v1/_http/answer-live";

type Middleware = (...call: [...Parameters<RequestListener>, () => void]) => void;

/** Answers the API without Next.js, whose router would take longer than most calls do, and more memory for a stream. */
export function withApi(otherwise: RequestListener): RequestListener {
  const answer = toNodeHandler(answerCall) as RequestListener;
  const stream = toNodeHandler(answerLive) as RequestListener;
  const compress = compression() as unknown as Middleware;
  return (request, response) => {
    const { url = "", method } = request;
    if (url === LIVE_PATH && method === "GET") stream(request, response);
    else if (!url.startsWith(API_PREFIX) || url.startsWith(`${API_PREFIX}openapi.json`))
      otherwise(request, response);
    // An answer to a change is small, and not worth compressing.
    else if (method === "GET") compress(request, response, () => answer(request, response));
    else answer(request, response);
  };
}
