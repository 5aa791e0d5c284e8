import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** The SDK's own client. `use` calls a tool and gives its answer, or its refusal with `isError`. */
export async function connectAssistant(url, token, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  const use = async (name, given?) => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    return { ...JSON.parse(content[0].text), ...(isError && { isError }) };
  };
  return { client, use };
}
