import { create as contentDisposition } from "content-disposition";

/** With a name, the file is a download. It can never run as a page of this site, whatever it holds. */
export function fileResponse(body: BodyInit, mediaType: string, name?: string): Response {
  return new Response(body, {
    headers: {
      "Content-Type": mediaType,
      "Content-Security-Policy": "sandbox; default-src 'none'",
      "Cache-Control": "no-store",
      ...(name && { "Content-Disposition": contentDisposition(name) }),
    },
  });
}
