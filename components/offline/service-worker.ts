// Lets the installed app take a receipt with no network, and receive files that other apps share. It keeps
// one page, which holds nothing of anyone's, and never answers for the API.
import { keepFile, SHARED } from "../data/kept-drafts";

interface WorkerEvent {
  request: Request;

  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

// TypeScript's own types for a worker cannot be loaded beside those for a page.
declare const self: {
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;

  clients: { claim(): Promise<void> };
};

const PAGE = "/snap";
const ANY = { ignoreVary: true };
// By then the page that is opening has had the network to itself.
const KEEP_AFTER_MS = 2000;

/** The kept page is replaced only once all that the new one needs is there. */
async function keepPage(): Promise<void> {
  const page = await fetch(PAGE);
  if (!page.ok) throw new Error(`${PAGE} answered ${page.status}.`);
  const assets = new Set((await page.clone().text()).match(/\/_next\/static\/[^"\\]+/g));
  const cache = await caches.open(PAGE);
  const kept = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  await cache.addAll([...assets].filter((path) => !kept.includes(path)));
  await cache.put(PAGE, page);
  for (const path of kept) if (path !== PAGE && !assets.has(path)) await cache.delete(path, ANY);
}

// Without navigation preload, which would ask twice for each address that this worker leaves to the browser.
async function pageOrKept(request: Request, { pathname, search }: URL): Promise<Response> {
  // The camera opens with no wait for the network. A reload, as after a change of language, does ask the server.
  const kept = pathname === PAGE ? await caches.match(PAGE, ANY) : undefined;
  if (kept && request.cache === "default") return kept;
  try {
    return await fetch(request);
  } catch {
    if (pathname !== PAGE) return Response.redirect(`${PAGE}?next=${encodeURIComponent(pathname + search)}`);
    return kept ?? Response.error();
  }
}

function openPage(event: WorkerEvent, url: URL): void {
  const page = pageOrKept(event.request, url);
  event.respondWith(page);
  // The language or the theme may have changed since the page was kept.
  const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, KEEP_AFTER_MS));
  event.waitUntil(
    page
      .then(pause)
      .then(keepPage)
      .catch(() => undefined),
  );
}

/** Any site could post here, so the files only wait until the person says to add them. */
async function receiveShare(request: Request): Promise<Response> {
  for (const file of (await request.formData()).getAll("file"))
    if (file instanceof File)
      await keepFile(SHARED.owner, SHARED.place, { key: crypto.randomUUID(), lineId: "", file });
  return Response.redirect("/unfiled", 303);
}

self.addEventListener("install", (event) => event.waitUntil(keepPage().then(() => self.skipWaiting())));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const opensPage = request.mode === "navigate" && !url.pathname.startsWith("/api/");
  if (opensPage && request.method === "GET") openPage(event, url);
  else if (opensPage && url.pathname === "/unfiled") event.respondWith(receiveShare(request));
  else if (url.pathname.startsWith("/_next/static/") && request.referrer.includes(PAGE))
    event.respondWith(caches.match(request, ANY).then((kept) => kept ?? fetch(request)));
});
