import { z } from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import manifest from "@/package.json";
import { operationsByTag } from "../_operations";
import type { Operation } from "../_operations/operation";

const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string(),
    detail: z.string(),
    errors: z
      .record(z.string(), z.string())
      .optional()
      .meta({ description: "Messages by the input's dotted path" }),
  })
  .meta({ id: "Problem" });

function describe(tag: string, operation: Operation): ZodOpenApiOperationObject {
  const { summary, query, header, body, form, response, status = 200 } = operation;
  const [, parameter] = /\{(\w+)\}/.exec(operation.path) ?? [];
  return {
    tags: [tag],
    summary,
    requestParams: {
      ...(query && { query }),
      ...(header && { header }),
      ...(parameter && { path: z.object({ [parameter]: z.string() }) }),
    },
    requestBody: (body || form) && {
      required: true,
      content: { [form ? "multipart/form-data" : "application/json"]: { schema: form ?? body } },
    },
    responses: {
      [status]: {
        description: "Done",
        content:
          typeof response === "string" ? { [response]: {} } : { "application/json": { schema: response } },
      },
      default: { description: "Refused", content: { "application/problem+json": { schema: problemSchema } } },
    },
  };
}

// It describes the code and holds nothing of the company, so it is made at build time and open to all.
export const dynamic = "force-static";

export function GET(): Response {
  const paths: ZodOpenApiPathsObject = {};
  for (const [tag, operations] of Object.entries(operationsByTag)) {
    for (const operation of operations) {
      paths[operation.path] = {
        ...paths[operation.path],
        [operation.method.toLowerCase()]: describe(tag, operation),
      };
    }
  }
  return Response.json(
    createDocument({
      openapi: "3.1.0",
      info: { title: "Countersign", version: manifest.version, description: manifest.description },
      servers: [{ url: "/api/v1" }],
      security: [{ token: [] }],
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
      paths,
    }),
  );
}
