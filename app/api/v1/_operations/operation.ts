import { z } from "zod";
import type { Person } from "@/lib/org/company/directory";
import type { TokenScope } from "@/prisma/generated/enums";

export interface Call {
  caller: Person;
  /** The value of the path's one `{parameter}`, if it has one. */
  id: string;
  /** The body, the form's fields, or the query of a GET. Commands validate it themselves. */
  input: unknown;
  headers: Headers;
  idempotencyKey?: string;
}

/** One API call. Both the router and the OpenAPI document are made from these. */
export interface Operation {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: `/${string}`;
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
  /** What a token needs. By default that is `read` for a call that changes nothing, and `manage` for any other. */
  scope?: TokenScope;
  /** A POST that changes nothing, so that a browser's session may call it like a GET. */
  readOnly?: true;
  run(call: Call): Promise<unknown>;
}

export const idSchema = z.object({ id: z.string() });

export function changesNothing({ method, readOnly }: Operation): boolean {
  return method === "GET" || readOnly === true;
}

export function scopeOf(operation: Operation): TokenScope {
  return operation.scope ?? (changesNothing(operation) ? "read" : "manage");
}

/** Gives one scope to those of the calls that change something. */
export function withScope<Call extends Operation>(scope: TokenScope, operations: readonly Call[]): Call[] {
  return operations.map((operation) => (changesNothing(operation) ? operation : { scope, ...operation }));
}
