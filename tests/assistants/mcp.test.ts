import { beforeAll, expect, test } from "vitest";
import { scopeOf } from "@/app/api/v1/_operations/operation";
import { TOOLS } from "@/app/mcp/tools";
import { issueToken } from "@/lib/auth/tokens";
import { db, sql } from "@/lib/platform/database/database";
import { answer, createCompany, kindsOf, line, submit } from "../support/company";
import { useDatabase } from "../support/database";
import { useRoutes } from "../support/serve-routes";
import { connectAssistant } from "./connect";

useDatabase({ emptyForEach: false });
const site = useRoutes();
let company;
beforeAll(async () => {
  company = await createCompany();
});

const tokenOf = (account, scopes?) => issueToken(company[account].id, { name: "Helper", scopes });
const assistantOf = async (account, scopes?, options?) =>
  connectAssistant(site.url, await tokenOf(account, scopes), options);
const claim = (amount = "20.00") => ({ title: "Lunch", lines: [line(amount)] });
const send = (token, body) =>
  fetch(`${site.url}/mcp`, {
    method: "POST",
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
const message = (name, given) => ({
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name, arguments: given },
});

test.each(["legacy", "auto"])(
  "a request is previewed, submitted and followed, negotiating as %s",
  async (mode) => {
    const { client, use } = await assistantOf("employee", undefined, { versionNegotiation: { mode } });
    expect(client.getNegotiatedProtocolVersion() > "2026").toBe(mode === "auto");
    const { title, lines } = claim();
    expect(kindsOf(await use("preview_request", { lines }))).toEqual(["assistant"]);
    const request = await use("submit_request", { title, lines });
    expect(request).toMatchObject({ status: "pending", waitingOn: ["manager@example.com"] });
    const { id, version } = await answer(company.manager, request, "send_back", { comment: "With whom?" });
    await answer(
      company.manager,
      await use("resubmit_request", { id, version, title, lines, comment: "A client" }),
    );
    expect(await use("get_request", { id })).toMatchObject({ outcome: "Approved by manager" });
    const { items } = await use("get_request_history", { id, limit: 20 });
    expect(items.filter(({ assistant }) => assistant === "Helper").map(({ type }) => type)).toEqual([
      "submitted",
      "resubmit",
    ]);
  },
);

test("a submission that is sent again files nothing, and tells how the first now stands", async () => {
  const { use } = await assistantOf("colleague");
  const given = claim();
  const [first, second] = await Promise.all([use("submit_request", given), use("submit_request", given)]);
  await answer(company.lead, first, "reject", { comment: "No" });
  const late = await use("submit_request", { lines: given.lines, kind: "claim", title: given.title });
  expect([second.id, late.id, late.status]).toEqual([first.id, first.id, "rejected"]);
  expect((await use("list_requests")).items).toHaveLength(1);
  expect(kindsOf(await use("submit_request", { ...given, idempotencyKey: "again" }))).toContain("refiled");
});

test("no tool decides or pays, even with a token that may", async () => {
  const waiting = await submit(company.employee, "1500.00");
  const { client, use } = await assistantOf("manager");
  const { tools } = await client.listTools();
  expect(new Set(tools.map(({ name }) => scopeOf(TOOLS.get(name).route)))).toEqual(new Set(["read", "file"]));
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "upload_receipt",
    "prepare_request",
    "save_draft",
    "submit_request",
    "resubmit_request",
  ]);
  const { id, version } = waiting;
  for (const name of ["decide_request", "POST /requests/{id}/decisions"])
    await expect(use(name, { id, version, type: "approve" })).rejects.toThrow(/not found/);
  expect(await use("resubmit_request", { id, version, ...claim() })).toMatchObject({ isError: true });
  expect(await use("get_request", { id })).toMatchObject({ status: "pending", version });
});

test("a token's scopes and its owner's rights hold", async () => {
  const reader = await assistantOf("colleague", ["read"]);
  expect((await reader.client.listTools()).tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(
    true,
  );
  await expect(reader.use("submit_request", claim())).rejects.toThrow(/not found/);
  const { id } = await submit(company.employee, "5.00");
  expect(await reader.use("get_request", { id })).toMatchObject({ isError: true, status: 404 });
  const auditor = await assistantOf("auditor");
  expect(await auditor.use("submit_request", claim())).toMatchObject({ isError: true, status: 403 });
  const statuses = [await send("cs_wrong", {}), await send(await tokenOf("employee", ["ask"]), {})];
  expect(statuses.map(({ status }) => status)).toEqual([401, 403]);
});

test("bad arguments are refused in the API's words", async () => {
  const { use } = await assistantOf("employee");
  const refused = async (name, given) => Object.keys((await use(name, given)).errors);
  expect(await refused("submit_request", claim("a lot"))).toEqual(["lines.0.amount"]);
  expect(await refused("submit_request", { title: "A", lines: [line("1", { payer: "company" })] })).toEqual([
    "lines.0.payer",
  ]);
  expect(await refused("get_request")).toEqual(["id"]);
  expect(await refused("list_unfiled", { limit: { toString: 1 } })).toEqual(["limit"]);
  expect(await refused("upload_receipt", { file: "~/taxi.pdf", fileName: "taxi.pdf" })).toEqual(["file"]);
});

test("the API's limits of size and rate hold", async () => {
  const token = await tokenOf("treasury");
  const statusOf = async (body) => (await send(token, body)).status;
  const MB = 1024 * 1024;
  expect(await statusOf(message("submit_request", { title: "x".repeat(2 * MB) }))).toBe(413);
  expect(await statusOf(message("upload_receipt", { file: Array(MB).fill(10) }))).toBe(413);
  expect(await statusOf([message("list_unfiled", {}), message("list_unfiled", {})])).toBe(422);
  expect(await statusOf("{")).toBe(422);
  const file = Buffer.alloc(20 * MB + 1).toString("base64");
  const tooLarge = await send(token, message("upload_receipt", { file, fileName: "a.png" }));
  expect(await tooLarge.text()).toContain("The file is larger than 20 MB.");

  const { id } = await db().apiToken.findFirst({ where: { personId: company.treasury.id } });
  await sql("UPDATE rate_limit SET count = 5999 WHERE key = $1", [`token:${id}`]);
  expect([await statusOf(message("list_unfiled", {})), await statusOf(message("list_unfiled", {}))]).toEqual([
    200, 429,
  ]);
});
