import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";

const manifest = (path) => JSON.parse(readFileSync(new URL(`../../.next/${path}`, import.meta.url), "utf8"));
const actions = () => Object.entries(manifest("server/server-reference-manifest.json").node);

/** Every entry point that the build has, named as in the table. */
export async function discoverEntryPoints(url) {
  const { paths } = await (await fetch(`${url}/api/v1/openapi.json`)).json();
  const { staticRoutes, dynamicRoutes } = manifest("routes-manifest.json");
  return [
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    ),
    ...actions().map(([, { exportedName }]) => exportedName),
    // The launcher answers it, as it does the API.
    "/api/live",
    // Next.js adds two pages of its own, for errors.
    ...[...staticRoutes, ...dynamicRoutes].map(({ page }) => page).filter((page) => !page.startsWith("/_")),
  ];
}

const fill = (path, id) => path.replace(/[{[].*[}\]]/, encodeURIComponent(id));

async function textOf(response) {
  if (response.headers.get("Content-Type") === "text/event-stream")
    return String(await response.body.cancel());
  const bytes = new Uint8Array(await response.arrayBuffer());
  const isWorkbook = response.headers.get("Content-Type")?.includes("spreadsheetml");
  return (isWorkbook ? Object.values(unzipSync(bytes)) : [bytes]).map((part) => strFromU8(part)).join("");
}

async function send(url, init) {
  const response = await fetch(url, { redirect: "manual", ...init });
  return { status: response.status, headers: response.headers, text: await textOf(response) };
}

export function callApi(url, route, { id, input }, headers) {
  const [method, path] = route.split(" ");
  const address = `${url}/api/v1${fill(path, id)}`;
  if (method === "GET") return send(`${address}?${new URLSearchParams(input)}`, { headers });
  const form = new FormData();
  if (input?.file) for (const [name, value] of Object.entries(input)) form.set(name, value);
  return send(address, { method, headers, body: input?.file ? form : JSON.stringify(input) });
}

const STATUSES = {
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  invalid: 422,
  too_fast: 429,
};
let actionsByName;

/** Posts as a browser does, to a page that has the action. The status is that of the action's result. */
export async function callAction(url, name, { id, input, body }, headers) {
  actionsByName ??= new Map(actions().map(([key, entry]) => [entry.exportedName, { key, ...entry }]));
  const { key, workers } = actionsByName.get(name);
  const page = Object.keys(workers)[0].replace(/^app|\/\(\w+\)|\/page$/g, "");
  const answer = await send(`${url}${fill(page, "any") || "/"}`, {
    method: "POST",
    headers: { "Next-Action": key, Accept: "text/x-component", Origin: url, ...headers },
    body: body ?? JSON.stringify([id, input].filter((argument) => argument !== undefined)),
  });
  const [text] = /\{"ok":(true|false).*/.exec(answer.text) ?? [];
  if (!text) return { ...answer, status: answer.status < 400 ? "no result" : answer.status };
  const { ok, failure } = JSON.parse(text);
  return { ...answer, text, status: ok ? 200 : (STATUSES[failure.code] ?? failure.code) };
}

/** A page refuses by sending the caller to sign in, or by saying so. */
export async function callPage(url, page, { id }, headers) {
  const answer = await send(`${url}${fill(page, id)}`, { headers });
  if (answer.headers.get("Location")?.startsWith("/sign-in")) return { ...answer, status: 401 };
  return answer.text.includes("You don&#x27;t have access") ? { ...answer, status: 403 } : answer;
}

export async function signIn(url, account) {
  const { headers } = await callAction(url, "signInToDemoAction", { input: `${account}@example.com` });
  const [setCookie] = headers.getSetCookie();
  return { setCookie, Cookie: setCookie.split(";")[0] };
}
