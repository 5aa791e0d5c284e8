import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import type { Caller } from "@/lib/org/company/caller";
import { toProblem } from "@/lib/platform/log";
import manifest from "@/package.json";
import { callTool, mayUse } from "./call-tool";
import { INSTRUCTIONS, TOOLS } from "./tools";

type Arguments = Record<string, unknown>;

/** Describes a tool's arguments and lets any through, so that its operation refuses bad ones in its own words. */
function describedBy(schema: Record<string, unknown>): StandardSchemaWithJSON<Arguments> {
  return {
    "~standard": {
      version: 1,
      vendor: "countersign",
      validate: (value) => ({ value: value as Arguments }),
      jsonSchema: { input: () => schema, output: () => schema },
    },
  };
}

function toResult(value: unknown): CallToolResult {
  const text = JSON.stringify(value);
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
}

function toRefusal(error: unknown): CallToolResult {
  const { status, failure } = toProblem(error);
  return { ...toResult({ status, ...failure }), isError: true };
}

/** A server for one message, with the tools that this token's scopes allow. */
export function serverFor(caller: Required<Caller>): McpServer {
  const server = new McpServer(
    { name: "countersign", title: "Countersign", version: manifest.version },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const [name, tool] of TOOLS) {
    if (!mayUse(caller, tool)) continue;
    const { description, annotations } = tool;
    server.registerTool(
      name,
      { description, annotations, inputSchema: describedBy(tool.inputSchema) },
      (given) => callTool(caller, tool, given).then(toResult, toRefusal),
    );
  }
  return server;
}
