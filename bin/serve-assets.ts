import type { RequestListener } from "node:http";
import { join } from "node:path";
import sirv from "sirv";

const PREFIX = "/_next/static";
const YEAR_SECONDS = 365 * 86_400;

/** Serves the build's files as they were compressed for it. Next.js would gzip them again for each call. */
export function withAssets(root: string, otherwise: RequestListener): RequestListener {
  const assets = sirv(join(root, ".next", "static"), {
    brotli: true,
    gzip: true,
    immutable: true,
    maxAge: YEAR_SECONDS,
    extensions: [],
  });
  return (request, response) => {
    if (request.method !== "GET" || !request.url?.startsWith(`${PREFIX}/`))
      return otherwise(request, response);
    request.url = request.url.slice(PREFIX.length);
    assets(request, response);
  };
}
