import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LEDGER } from "@/lib/ledger/journal/ledger";
import { today } from "@/lib/platform/clock";
import { refund } from "../agents/support";
import { vietnamese } from "../receipts/invoices/samples";
import { makeStatement } from "../support/make-statement";
import { largeRequests } from "./loop";
import { throughput } from "./measure";

export const USUAL_REQUESTS = 2000;
const DAY = today("UTC");
const YEAR = `bookedFrom=${Number(DAY.slice(0, 4)) - 2}-01-01&bookedTo=${DAY}`;

const numbers = (size) => Array.from({ length: size }, (_, n) => n);
const table = (header, size, row) => [header, ...numbers(size).map(row)].join("\n");

function form(name, content, fields = {}) {
  const body = new FormData();
  for (const entry of Object.entries({ file: new File([content], name), ...fields })) body.set(...entry);
  return body;
}

/**
 * Each feature prepares `size` of something, and then names the steps to time. `api` times a read, `act` a change, and
 * `screen` the opening of a page until it shows some text, or else what is then done on it.
 */
export const FEATURES = [
  [
    "Unfiled",
    50,
    "transactions",
    async ({ call, api, act, screen }, size) => {
      await call(
        "treasury",
        "POST",
        "/statements",
        form("a.csv", await makeStatement("csv", size), { paidBy: "company" }),
      );
      await screen("treasury", "/unfiled", "City Taxi");
      const cardLineIds = [];
      for (let cursor = ""; cursor !== null; ) {
        const page = await call("treasury", "GET", `/card-lines?limit=100${cursor && `&cursor=${cursor}`}`);
        cardLineIds.push(...page.items.map(({ id }) => id));
        cursor = page.nextCursor;
      }
      const draftId = randomUUID();
      await act("file them all", () => call("treasury", "POST", "/unfiled/file", { draftId, cardLineIds }));
      await api("treasury", "/drafts");
      await screen("treasury", `/requests/new?draft=${draftId}`, "Submit");
    },
  ],
  [
    "Company cards",
    1000,
    "rows",
    async ({ call, api, act, screen }, size) => {
      const file = (month) =>
        table(
          "Date,Card No.,Description,Amount",
          size,
          (n) => `2025-${month}-${13 + (n % 15)},${1000 + (n % (size / 50))},Shop #${n},${1 + (n % 997)}.50`,
        );
      const { id } = await act("import", () =>
        call("finance", "POST", "/cards/statements", form("a.csv", file("01"))),
      );
      await api("finance", `/cards/statements/${id}`);
      await screen("finance", `/cards/statements/${id}`, "1001");
      await screen("finance", "/cards/import", "Import", {
        "preview a file": (page) => choose(page, file("02"), /^Import [\d,]+ rows/),
      });
    },
  ],
  [
    "CAMT.053",
    5000,
    "entries",
    statementIn(
      "priya",
      (size) =>
        `<Document><BkToCstmrStmt><Stmt>${table("", size, (n) => `<Ntry><Amt Ccy="USD">${1 + (n % 997)}.50</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>2025-03-${10 + (n % 19)}</Dt></BookgDt><AcctSvcrRef>R${n}</AcctSvcrRef><NtryDtls><TxDtls><RltdPties><Cdtr><Nm>Shop #${n}</Nm></Cdtr></RltdPties></TxDtls></NtryDtls></Ntry>`)}</Stmt></BkToCstmrStmt></Document>`,
    ),
  ],
  [
    "MT940",
    5000,
    "entries",
    statementIn(
      "jonas",
      (size) =>
        `${table(":20:ONE\n:25:12345678\n:28C:1/1\n:60F:C250301USD0,00", size, (n) => `:61:2503${10 + (n % 19)}D2,00NMSCNONREF\n:86:Shop #${n}`)}\n:62F:D250331USD${2 * size},00\n-`,
    ),
  ],
  [
    "E-invoices",
    50,
    "items",
    async ({ call, act, screen }, size) => {
      const read = async (items) => {
        const { id } = await call("sofia", "POST", "/receipts", form("a.xml", vietnamese({ items })));
        let reading;
        do ({ reading } = await sleep(10).then(() => call("sofia", "GET", `/receipts/${id}`)));
        while (reading.status === "pending");
        assert.equal(reading.status, "done");
      };
      await read(1);
      await act("upload and read", () => read(size));
      await screen("sofia", "/unfiled", "PHỞ ĐỆ NHẤT");
    },
  ],
  [
    "Reports and balances",
    USUAL_REQUESTS,
    "requests",
    async ({ call, api, act, screen }) => {
      await screen("finance", "/reports", "Travel");
      await screen("finance", `/reports/lines?${YEAR}`, "Shop");
      await api("finance", `/exports/spending.csv?${YEAR}`);
      await api("finance", `/reports/outstanding?date=${DAY}`);
      await act("record an advance", () =>
        call("finance", "POST", "/balances/staff0@example.com/advances", { amount: "50", reason: "Fair" }),
      );
      await api("finance", "/balances");
      await api("staff0", "/balances/staff0@example.com/entries");
      await screen("staff0", "/balance", "Fair");
      await screen("finance", "/payouts", "staff 1");
    },
  ],
  [
    "Month close and accounting exports",
    USUAL_REQUESTS,
    "requests",
    async ({ call, api, act, screen }) => {
      const { items } = await call("finance", "GET", "/categories");
      const categories = items.map(({ name }, index) => ({ name, accountCode: String(6100 + index) }));
      await call("finance", "PUT", "/journal/accounts", { ...DEFAULT_LEDGER, categories });
      await call("finance", "PUT", "/journal/export-settings", {
        datevConsultantNumber: 1001,
        datevClientNumber: 1,
      });
      for (const path of ["closing", "accruals"]) await api("finance", `/journal/${path}?through=${DAY}`);
      await screen("finance", `/books/close?through=${DAY}`, "6100");
      const { number } = await act("close", () =>
        call("finance", "POST", "/journal/batches", { through: DAY }),
      );
      await screen("finance", "/books", "Period 1");
      await api("finance", `/journal/batches/${number}/exports`);
      for (const format of ["xero", "quickbooks", "datev"])
        await api("finance", `/journal/batches/${number}/file.csv?format=${format}&part=1`);
      await api("finance", `/journal/batches/${number}/file.csv?format=xero`);
    },
  ],
  [
    "Triage and bulk approval",
    50,
    "requests",
    async ({ call, api, act, screen }, size) => {
      const { results } = await throughput(largeRequests(size), (input) =>
        call("colleague", "POST", "/requests", input),
      );
      await api("lead", "/inbox");
      await screen("lead", "/inbox", "Trip");
      const decisions = results.map(({ id, version }) => ({ requestId: id, version }));
      const all = async (path, change) =>
        assert(
          (await call("lead", "POST", path, { decisions: decisions.map(change) })).results.every(
            ({ status }) => status === 200,
          ),
        );
      await act("approve them all", () => all("/decisions", (each) => ({ ...each, type: "approve" })));
      await act("undo that", () =>
        all("/decisions/undo", (each) => ({ ...each, version: each.version + 1 })),
      );
      await screen("lead", "/inbox", "Trip", {
        async "approve all in view"(page) {
          await page.getByLabel("Select all").check();
          await page.getByRole("button", { name: /^Approve \d+$/ }).click();
          const confirm = page.locator("dialog button[type=submit]");
          while (!(await confirm.innerText()).startsWith("Approve")) await confirm.click();
          await confirm.click();
          await page.getByText(/^Approved \d+ requests/).waitFor();
        },
      });
    },
  ],
  [
    "Workflow",
    2,
    "rounds of 20 expenses",
    async ({ call, api, screen }, size) => {
      const input = { title: "Fair", lines: largeRequests(20).flatMap(({ lines }) => lines) };
      let { id, version } = await call("employee", "POST", "/requests", input);
      for (const _ of numbers(size)) {
        ({ version } = await call("manager", "POST", `/requests/${id}/decisions`, {
          type: "send_back",
          version,
          comment: "Why?",
        }));
        ({ version } = await call("employee", "POST", `/requests/${id}/resubmit`, { ...input, version }));
      }
      await api("employee", `/requests/${id}/workflow`);
      await screen("employee", `/requests/${id}/workflow`, "Fair");
    },
  ],
  [
    "Agents' interrupts",
    20,
    "waiting",
    async ({ call, api, act, screen }, size) => {
      const post = (n) =>
        call("employee", "POST", "/interrupts", {
          threadId: `t${n}`,
          interruptId: "1",
          value: refund(),
          ask: ["director@example.com"],
        });
      const { results } = await act("post them all", () => throughput(numbers(size), post));
      await api("director", "/interrupts?view=waiting");
      await screen("director", "/inbox", "Benchmark, for");
      await act("answer them all", () =>
        throughput(results, ({ id }) =>
          call("director", "POST", `/interrupts/${id}/answer`, {
            resume: { decisions: [{ type: "approve" }] },
          }),
        ),
      );
      await screen("employee", "/agents", "Benchmark, for");
    },
  ],
  [
    "MCP",
    20,
    "expenses",
    async ({ act, tool }, size) => {
      const input = { title: "By an assistant", lines: largeRequests(size).flatMap(({ lines }) => lines) };
      await tool("employee", "get_company", {});
      for (const name of ["preview_request", "submit_request"])
        await act(name, () => tool("employee", name, input));
    },
  ],
  [
    "Fields",
    3,
    "fields of 100 choices, on 20 expenses",
    async ({ call, api, act, screen }, size) => {
      const options = numbers(100).map((n) => `Job ${n}`);
      for (const n of numbers(size))
        await call("admin", "POST", "/fields", { name: `Field ${n}`, type: "list", options });
      const lines = largeRequests(20).map(({ lines }, index) => ({
        ...lines[0],
        fields: Object.fromEntries(numbers(size).map((n) => [`Field ${n}`, options[index]])),
      }));
      const { id } = await act("submit", () =>
        call("employee", "POST", "/requests", { title: "Jobs", lines }),
      );
      await api("employee", "/company");
      await screen("manager", `/requests/${id}`, "Job 19");
      await screen("employee", "/requests/new", "Field 2");
    },
  ],
  [
    "People and Activity",
    200,
    "people",
    async ({ call, api, act, screen }, size) => {
      const file = (name) =>
        table(
          "Name,Email,Manager,Department",
          size,
          (n) => `${name} ${n},${name}${n}@example.com,lead@example.com,Sales`,
        );
      await act("import", () => call("admin", "POST", "/people/import", form("a.csv", file("Ann"))));
      await screen("admin", "/people/import", "Import", {
        "preview a file": (page) => choose(page, file("Ben"), /^Import [\d,]+ people/),
      });
      for (const path of ["/people", "/people?q=ann%20199", "/activity", "/activity?q=nobody"])
        await api("admin", path);
      await screen("admin", "/people", "Ann 1");
      await screen("admin", "/activity", "Adam Kowalski");
    },
  ],
  [
    "Encrypted backups",
    USUAL_REQUESTS,
    "requests",
    async ({ act, command }) => {
      for (const name of ["backup", "verify"]) await act(name, () => command(name));
    },
  ],
];

async function choose(page, content, ready) {
  await page
    .locator("main input[type=file]")
    .setInputFiles({ name: "file", mimeType: "text/plain", buffer: Buffer.from(content) });
  await page.getByRole("button", { name: ready }).waitFor();
}

function statementIn(account, make) {
  return async ({ call, act, screen }, size) => {
    const file = make(size);
    await screen(account, "/unfiled/import", "Import", {
      "preview a file": (page) => choose(page, file, /^Import [\d,]+ rows/),
    });
    const { added } = await act("import", () =>
      call(account, "POST", "/statements", form("file", file, { paidBy: "company" })),
    );
    assert.equal(added, size);
  };
}
