import { STATUS_CODES } from "node:http";
import { toProblem } from "@/lib/platform/log";

/** An RFC 9457 problem document. */
export function problemResponse(error: unknown): Response {
  const { status, failure } = toProblem(error);
  return Response.json(
    { type: "about:blank", title: STATUS_CODES[status], status, ...failure },
    {
      status,
      headers: {
        "Content-Type": "application/problem+json",
        "Cache-Control": "no-store",
        ...(status === 401 && { "WWW-Authenticate": "Bearer" }),
        ...(status === 503 && { "Retry-After": "2" }),
        ...(status === 429 && { "Retry-After": "60" }),
      },
    },
  );
}
