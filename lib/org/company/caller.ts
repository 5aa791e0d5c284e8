import type { TokenScope } from "@/prisma/generated/enums";
import type { Person } from "./directory";

export interface CallingToken {
  id: string;
  name: string;
  scopes: TokenScope[];
  /** It was made for an assistant, or an assistant is using it over MCP. */
  assistant: boolean;
}

/** Who makes a call, and with which API token. A call from a browser has none. */
export interface Caller extends Person {
  token?: CallingToken;
}

/** The name of the assistant that makes this call for its owner, if one does. */
export function assistantOf({ token }: Caller): string | undefined {
  return token?.assistant ? token.name : undefined;
}
