import type { z } from "zod";
import type { Person } from "@/lib/company/directory";

export interface Call {
  caller: Person;
  /** The value of the path's one `{parameter}`, if it has one. */
  id: string;
  /** The body, or the query of a GET. Commands validate it themselves. */
  input: unknown;
  headers: Headers;
}

/** One API call. Both the router and the OpenAPI document are made from these. */
export interface Operation {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: `/${string}`;
  summary: string;
  query?: z.ZodObject;
  header?: z.ZodObject;
  body?: z.ZodType;
  response: z.ZodType;
  status?: 201;
  /** A POST that changes nothing, so that a browser's session may call it like a GET. */
  readOnly?: true;
  run(call: Call): Promise<unknown>;
}
