import { FastResponse } from "srvx/node";
import { t } from "@/lib/language";
import { Download } from "@/lib/platform/download";
import { Problem } from "@/lib/platform/problem";
import { OPERATIONS } from "../_operations/index";
import type { Operation, Route } from "../_operations/operation";
import { fileResponse } from "./file-response";
import { identifyCaller } from "./identify-caller";
import { problemResponse } from "./problem-response";
import { discardBody, readForm, readJson } from "./read-body";
import { refuseUnknownFields } from "./unknown-fields";

const routes = [...OPERATIONS.values()].map((operation) => {
  const segments = operation.path.split("/").slice(1);
  return { operation, segments, parameter: segments.findIndex((segment) => segment.startsWith("{")) };
});

function findOperation(method: string, path: string[]): { operation: Route; id: string } {
  const matches = routes.filter(
    ({ segments, parameter }) =>
      segments.length === path.length &&
      segments.every((segment, i) => i === parameter || segment === path[i]),
  );
  const match = matches.find(({ operation }) => operation.method === method);
  if (match) return { operation: match.operation, id: path[match.parameter] ?? "" };
  if (matches.length > 0)
    throw new Problem("method_not_allowed", t("This address does not take {method}.", { method }));
  throw new Problem("not_found", t("The API has no such address. See /api/v1/openapi.json."));
}

async function readInput(request: Request, operation: Operation): Promise<unknown> {
  const { body, form } = operation;
  const { headers } = request;
  const hasJson = Number(headers.get("Content-Length")) > 0 && headers.get("Content-Type")?.includes("json");
  if (form || body || hasJson) {
    const input = await (form ? readForm(request) : readJson(request));
    refuseUnknownFields(operation, input);
    if (form || body) return input;
  }
  return Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value !== ""));
}

export const API_PREFIX = "/api/v1/";

/** Answers any call under `API_PREFIX` from the table of operations. */
export async function answerCall(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.slice(API_PREFIX.length).replace(/\/$/, "").split("/");
  try {
    const { operation, id } = findOperation(
      request.method === "HEAD" ? "GET" : request.method,
      path.map(decodeURIComponent),
    );
    const caller = await identifyCaller(request.headers, operation);
    const input = await readInput(request, operation);
    const { headers } = request;
    const answer = await operation.run({
      caller,
      id,
      input,
      headers,
      idempotencyKey: headers.get("Idempotency-Key") ?? undefined,
    });
    if (answer instanceof Response) return answer;
    if (answer instanceof Download) return fileResponse(answer.body, answer.mediaType, answer.name);
    if (answer instanceof Blob)
      return fileResponse(answer, answer.type, answer instanceof File ? answer.name : undefined);
    return FastResponse.json(answer, { status: operation.status, headers: { "Cache-Control": "no-store" } });
  } catch (error) {
    discardBody(request);
    return problemResponse(error);
  }
}
