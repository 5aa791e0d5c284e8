import { z } from "zod";
import type { Person } from "@/lib/company/directory";

export interface Call {
  caller: Person;
  /** The value of the path's one `{parameter}`, if it has one. */
  id: string;
  /** The body, the form's fields, or the query of a GET. Commands validate it themselves. */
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
  /** A multipart body, for uploads. */
  form?: z.ZodObject;
  /** A JSON answer's schema, or a file's media type. */
  response: z.ZodType | string;
  status?: 201;
  /** A POST that changes nothing, so that a browser's session may call it like a GET. */
  readOnly?: true;
  run(call: Call): Promise<unknown>;
}

export const idSchema = z.object({ id: z.string() });
