import { Problem } from "@/lib/platform/problem";

const MB = 1024 * 1024;
const MAX_JSON_MB = 2;

/** Counts bytes as they come, since a chunked body declares no length. */
async function readBytes(
  request: Request,
  maxBytes: number,
  refusal: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw new Problem("too_large", refusal);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJson(request: Request): Promise<unknown> {
  const bytes = await readBytes(request, MAX_JSON_MB * MB, `The body is larger than ${MAX_JSON_MB} MB.`);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Problem("invalid", `The body is not valid JSON: ${(error as Error).message}.`);
  }
}

/** A body left unread after a refusal would block the next call on the same connection. */
export function discardBody(request: Request): void {
  request.body?.pipeTo(new WritableStream()).catch(() => undefined);
}
