import { readFileSync } from "node:fs";
import { join } from "node:path";

export function cookieFrom({ headers }) {
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

async function bodyOf(url, init) {
  const response = await fetch(url, { redirect: "error", ...init });
  const body = await response.text();
  if (!response.ok) throw new Error(`${url}: ${response.status} ${body.slice(0, 200)}`);
  return body;
}

export function apiClient({ url, credentials }) {
  const call = async (account, path, body) =>
    JSON.parse(
      await bodyOf(`${url}/api/v1${path}`, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${credentials[account].token}` },
        body: JSON.stringify(body),
      }),
    );
  return {
    submit: (who, input) => call(who, "/requests", input),
    approve: (who, { id, version }) => call(who, `/requests/${id}/decisions`, { type: "approve", version }),
    approveAll: (who, decisions) => call(who, "/decisions", { decisions }),
  };
}

/** Posts to server actions as a browser does, and then makes the reads that bring its inbox up to date. */
export function actionClient({ url, folder, credentials }, reads) {
  const manifest = JSON.parse(
    readFileSync(join(folder, ".next/server/server-reference-manifest.json"), "utf8"),
  );
  const ids = Object.fromEntries(
    Object.entries(manifest.node).map(([id, { exportedName }]) => [exportedName, id]),
  );
  async function call(account, name, ...args) {
    const reply = await bodyOf(`${url}/inbox`, {
      method: "POST",
      headers: {
        "Next-Action": ids[name],
        Accept: "text/x-component",
        Origin: url,
        Cookie: credentials[account].cookie,
      },
      body: JSON.stringify(args),
    });
    const [result] = /\{"ok":true.*/.exec(reply) ?? [];
    if (!result) throw new Error(`${name}: ${reply.slice(0, 300)}`);
    const headers = { Cookie: credentials[account].cookie };
    await Promise.all(reads.map((path) => bodyOf(`${url}/api/v1${path}`, { headers })));
    return JSON.parse(result).value;
  }
  return {
    submit: (who, input) => call(who, "submitAction", input, crypto.randomUUID()),
    approve: (who, { id, version }) => call(who, "decideAction", id, { type: "approve", version }),
  };
}
