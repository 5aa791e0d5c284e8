import { z } from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import manifest from "@/package.json";
import { OPERATIONS } from "./index";
import { type Route, scopesOf } from "./operation";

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
    requestId: z.string().optional().meta({ description: "The request that a draft has already become" }),
  })
  .meta({ id: "Problem" });

function describe(operation: Route): ZodOpenApiOperationObject {
  const { tag, summary, query, header, body, form, response, status = 200 } = operation;
  const [, parameter] = /\{(\w+)\}/.exec(operation.path) ?? [];
  return {
    tags: [tag],
    summary,
    description: `A token needs the scope \`${scopesOf(operation).join("` or `")}\`.`,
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

/** The OpenAPI document, which is served as JSON and as the reference page. */
export function describeApi(): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of OPERATIONS.values())
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describe(route) };
  return createDocument({
    openapi: "3.1.0",
    info: { title: "Countersign", version: manifest.version, description: manifest.description },
    servers: [{ url: "/api/v1" }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths,
  });
}
