import { z } from "zod";
import type { Caller } from "@/lib/org/company/caller";
import type { TokenScope } from "@/prisma/generated/enums";

export interface Call {
  caller: Caller;
  /** The value of the path's one `{parameter}`, if it has one. */
  id: string;
  /** The body, the form's fields, or the query of a GET. Commands validate it themselves. */
  input: unknown;
  headers: Headers;
  idempotencyKey?: string;
}

/** One API call. Both the router and the OpenAPI document are made from these. */
export interface Operation {
  summary: string;
  query?: z.ZodObject;
  header?: z.ZodObject;
  body?: z.ZodType;
  /** A multipart body, for uploads. */
  form?: z.ZodObject;
  /** A JSON answer's schema, or a file's media type. */
  response: z.ZodType | string;
  status?: 201;
  /** What else a caller may have read and sent back in the body, besides the fields of `response`. */
  alsoAccepts?: z.ZodType;
  /** What a token needs, where that is not what `scopeOf` says by default. */
  scope?: TokenScope;
  /** Another scope that will do instead. */
  orScope?: TokenScope;
  /** A POST that changes nothing, so that a browser's session may call it like a GET. */
  readOnly?: true;
  run(call: Call): Promise<unknown>;
}

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** By method and path, such as "GET /requests/{id}". */
export type Operations = Record<string, Operation>;

export interface Route extends Operation {
  method: Method;
  path: string;
  tag: string;
}

export const idSchema = z.object({ id: z.string() });

export const countSchema = z.object({ count: z.int() });

export function changesNothing({ method, readOnly }: Route): boolean {
  return method === "GET" || readOnly === true;
}

/** The parts of the API whose changes are an employee's own filing. */
const FILING = ["Requests", "Unfiled", "Drafts", "Receipts", "Statements"];

export function scopeOf(route: Route): TokenScope {
  return route.scope ?? (changesNothing(route) ? "read" : FILING.includes(route.tag) ? "file" : "manage");
}

/** A token needs any one of these. */
export function scopesOf(route: Route): TokenScope[] {
  return route.orScope ? [scopeOf(route), route.orScope] : [scopeOf(route)];
}
