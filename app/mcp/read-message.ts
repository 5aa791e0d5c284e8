import { z } from "zod";
import { MAX_JSON_MB, MB, parseJson, readBytes } from "@/app/api/v1/_http/read-body";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { MAX_UPLOAD_MB } from "@/lib/platform/upload-limit";
import { TOOLS } from "./tools";

/** Base64 takes four bytes for three. The rest is room for line breaks, and for the message around it. */
const MAX_BYTES = MAX_UPLOAD_MB * MB * 1.4;
const MOST_VALUES_IN_AN_UPLOAD = 1000;
const [COMMA, BRACKET, BRACE] = Buffer.from(",[{");

const toolCallSchema = z.object({ method: z.literal("tools/call"), params: z.object({ name: z.string() }) });

/** One long string is quick to parse. Megabytes of small values would stall the server. */
function hasFewValues(bytes: Uint8Array): boolean {
  let count = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if ((byte === COMMA || byte === BRACKET || byte === BRACE) && ++count > MOST_VALUES_IN_AN_UPLOAD)
      return false;
  }
  return true;
}

function isUpload(message: unknown): boolean {
  return TOOLS.get(toolCallSchema.safeParse(message).data?.params.name ?? "")?.route.form !== undefined;
}

/** Reads one JSON-RPC message. As in the API, only an upload may pass the limit for JSON. */
export async function readMessage(request: Request): Promise<unknown> {
  const refusal = t("A file may have {file} MB, and any other message {message} MB.", {
    file: MAX_UPLOAD_MB,
    message: MAX_JSON_MB,
  });
  const bytes = await readBytes(request, MAX_BYTES, refusal);
  const isLarge = bytes.length > MAX_JSON_MB * MB;
  if (isLarge && !hasFewValues(bytes)) throw new Problem("too_large", refusal);
  const message = parseJson(bytes);
  if (isLarge && !isUpload(message)) throw new Problem("too_large", refusal);
  // A batch would count as one call against the token's rate.
  if (Array.isArray(message)) throw new Problem("invalid", t("Send one message at a time, not a batch."));
  return message;
}
