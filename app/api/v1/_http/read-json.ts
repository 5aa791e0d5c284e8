import { Problem } from "@/lib/platform/problem";

const MAX_BODY_BYTES = 2 * 1024 * 1024;

/** Counts bytes as they come, since a chunked body declares no length. */
export async function readJson(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Problem("too_large", "The body is larger than 2 MB.");
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new Problem("invalid", `The body is not valid JSON: ${(error as Error).message}.`);
  }
}
