import { create as contentDisposition } from "content-disposition";

/** With a name, the file is a download. */
export function fileResponse(body: BodyInit, mediaType: string, name?: string): Response {
  return new Response(body, {
    headers: {
      "Content-Type": mediaType,
      "Cache-Control": "no-store",
      ...(name && { "Content-Disposition": contentDisposition(name) }),
    },
  });
}
