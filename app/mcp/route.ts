import { createMcpHandler } from "@modelcontextprotocol/server";
import { bearerTokenIn } from "@/app/api/v1/_http/identify-caller";
import { problemResponse } from "@/app/api/v1/_http/problem-response";
import { discardBody } from "@/app/api/v1/_http/read-body";
import { personByToken } from "@/lib/auth/identify";
import { t } from "@/lib/language";
import type { Caller } from "@/lib/org/company/caller";
import { Problem } from "@/lib/platform/problem";
import { readMessage } from "./read-message";
import { serverFor } from "./server";

/** Whoever speaks MCP is an assistant, whatever the token was made for. */
async function identifyAssistant(headers: Headers): Promise<Required<Caller>> {
  const token = bearerTokenIn(headers);
  const caller = token && (await personByToken(token, "file", "read"));
  if (!caller)
    throw new Problem(
      "unauthenticated",
      t("Send a valid token as `Authorization: Bearer TOKEN`. Make one at Account."),
    );
  return { ...caller, token: { ...caller.token, assistant: true } };
}

/** No session is kept, so any server can answer any message. */
async function handle(request: Request): Promise<Response> {
  try {
    const caller = await identifyAssistant(request.headers);
    const parsedBody = request.method === "POST" ? await readMessage(request) : undefined;
    // The tools never change, so there is nothing to hold a stream open for.
    const handler = createMcpHandler(() => serverFor(caller), { maxSubscriptions: 0 });
    return await handler.fetch(request, { parsedBody });
  } catch (error) {
    discardBody(request);
    return problemResponse(error);
  }
}

export { handle as DELETE, handle as GET, handle as POST };
