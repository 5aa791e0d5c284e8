import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { MAX_UPLOAD_MB } from "@/lib/platform/upload-limit";

export const MB = 1024 * 1024;
export const MAX_JSON_MB = 2;
const FORM_OVERHEAD = 64 * 1024;

/** Counts bytes as they come, since a chunked body declares no length. */
async function* chunksOf(request: Request, maxBytes: number, refusal: string): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get("Content-Length")) > maxBytes) throw new Problem("too_large", refusal);
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw new Problem("too_large", refusal);
    yield chunk;
  }
}

export async function readBytes(
  request: Request,
  maxBytes: number,
  refusal: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const declared = request.headers.get("Content-Length");
  if (declared !== null && Number(declared) <= maxBytes) return new Uint8Array(await request.arrayBuffer());
  const chunks: Uint8Array[] = [];
  for await (const chunk of chunksOf(request, maxBytes, refusal)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Problem(
      "invalid",
      t("The body is not valid JSON: {message}.", { message: (error as Error).message }),
    );
  }
}

export async function readJson(request: Request): Promise<unknown> {
  const refusal = t("The body is larger than {most} MB.", { most: MAX_JSON_MB });
  return parseJson(await readBytes(request, MAX_JSON_MB * MB, refusal));
}

export async function readForm(request: Request): Promise<unknown> {
  // Handed over in pieces, since each step would copy a whole body again.
  const chunks = chunksOf(
    request,
    MAX_UPLOAD_MB * MB + FORM_OVERHEAD,
    t("The file is larger than {most} MB.", { most: MAX_UPLOAD_MB }),
  );
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const form = await new Response(body, { headers: request.headers }).formData().catch((error: unknown) => {
    if (error instanceof Problem) throw error;
    throw new Problem(
      "invalid",
      t("Send the body as multipart/form-data, with the file in the field `file`."),
    );
  });
  return Object.fromEntries([...form].filter(([, value]) => value !== ""));
}

/** A body left unread after a refusal would block the next call on the same connection. */
export function discardBody(request: Request): void {
  request.body?.pipeTo(new WritableStream()).catch(() => undefined);
}
