import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { refresh } from "@/components/data/refresh";
import { LIMITS } from "@/lib/agents/limits";
import { addDays, today } from "@/lib/platform/clock";
import { attachedPdf, mailOf } from "../mail/write-mail";
import { photographed } from "../receipts/reader/make-files";
import { MANAGER, named, over, rule } from "../support/company";
import { queryOnce } from "../support/postgres-server";
import { loadInbox } from "./load-inbox";
import { largeRequests } from "./loop";
import { throughput } from "./measure";
import { exportAll } from "./month-end";

export const MANAGERS = 2000;
const RECEIPT = `CORNER SHOP\n03/14/2026\n${"Coffee | 4.00\n".repeat(25)}Total | 100.00`;
const DAY = today("UTC");

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const tolls = (merchant) => ({
  title: "Tolls",
  lines: times(500, () => ({ amount: "2.90", date: DAY, merchant })),
});

const HUNDRED_RULES = {
  rules: times(100, (n) =>
    rule(
      [
        over(String(1000 + 100 * n)),
        n % 2
          ? { kind: "department", oneOf: [`Team ${n % 50}`] }
          : { kind: "amount_at_most", amount: String(1500 + 100 * n) },
      ],
      MANAGER,
      named("any", `boss${1000 + n}`),
    ),
  ),
};

function formWith(content, name = "file.csv") {
  const form = new FormData();
  form.set("file", new File(content, name));
  return form;
}

/** Reads an answer without keeping it, and resolves to its size. */
async function bytesOf({ url, credentials }, account, path) {
  const headers = { Authorization: `Bearer ${credentials[account].token}` };
  const response = await fetch(`${url}/api/v1${path}`, { headers });
  assert(response.ok, `${path}: ${response.status}`);
  let bytes = 0;
  for await (const chunk of response.body) bytes += chunk.length;
  return bytes;
}

const IS_READ = `"readingStatus" <> 'pending'`;

async function countReceipts({ settings }, condition = "true") {
  const [{ count }] = await queryOnce(
    settings.DATABASE_URL,
    `SELECT count(*) FROM receipt WHERE ${condition}`,
  );
  return Number(count);
}

/**
 * Each prepares, and returns the action to measure, which may resolve to figures of its own, by their units.
 * From the first change of the company on, the tabs are always being told to read everything again.
 */
export const ACTIONS = {
  "500 like tolls, submitted four times":
    ({ call }) =>
    async () => {
      for (let turn = 0; turn < 4; turn++) await call("staff0", "POST", "/requests", tolls("Toll"));
    },

  "100 rules checked":
    ({ call }) =>
    async () =>
      assert((await call("admin", "POST", "/policy/check", HUNDRED_RULES)).warnings),

  async "20 exports of 500-line requests"(site) {
    for (let n = 0; n < 6; n++) await site.call("staff0", "POST", "/requests", tolls(`Bridge ${n}`));
    const download = (n) => bytesOf(site, "finance", `/exports/requests.${n % 2 ? "csv" : "xlsx"}?q=Tolls`);
    return async () => assert((await Promise.all(times(20, download))).every((bytes) => bytes > 50_000));
  },

  "An export of every request": (site) => async () => assert((await exportAll(site, "csv")) > 10_000),

  async "The workflow of 500 lines, sent back 20 times"(site) {
    const { call } = site;
    const input = tolls("Tunnel");
    let { id, version } = await call("staff1", "POST", "/requests", input);
    for (let turn = 0; turn < 20; turn++) {
      ({ version } = await call("boss1", "POST", `/requests/${id}/decisions`, {
        type: "send_back",
        version,
        comment: "Again",
      }));
      ({ version } = await call("staff1", "POST", `/requests/${id}/resubmit`, { ...input, version }));
    }
    return async () => ({
      "KB of workflow": (await bytesOf(site, "auditor", `/requests/${id}/workflow`)) / 1000,
      "KB of one state": (await bytesOf(site, "auditor", `/requests/${id}/checkpoint`)) / 1000,
    });
  },

  async "A new card, with 2,000 rows loaded"(site) {
    const submit = (input) => site.call("colleague", "POST", "/requests", input);
    await throughput(largeRequests(2000), submit, 32);
    const browser = await loadInbox(site, "lead");
    return async () => {
      browser.reads = 0;
      const { id } = await submit(largeRequests(1)[0]);
      await refresh(browser.client, [id]);
      assert.deepEqual([browser.rows().length, browser.rows().at(-1).requestId], [2001, id]);
      browser.close();
      return { refetches: browser.reads };
    };
  },

  "20 people change a mail preference":
    ({ call }) =>
    async () => {
      await Promise.all(times(20, (n) => call(`staff${10 + n}`, "PUT", "/me/mail", { mail: "digest" })));
    },

  "An agent posts a minute's 300 interrupts at once":
    ({ call }) =>
    async () => {
      const post = (n) => ({
        threadId: `thread ${n}`,
        interruptId: "1",
        value: "May I?",
        ask: ["boss2@example.com"],
      });
      await throughput(
        times(LIMITS.newPerMinute, post),
        (body) => call("staff2", "POST", "/interrupts", body),
        32,
      );
    },

  async "A company statement of 10,000 rows"({ call }) {
    for (let n = 0; n < 100; n++)
      await call("finance", "PUT", `/cards/${1000 + n}`, { holder: `staff${100 + n}@example.com` });
    const rows = times(
      10_000,
      (n) => `${addDays(DAY, -(n % 28))},${1000 + (n % 100)},Shop #${n},${1 + (n % 997)}.50,T${n}\n`,
    );
    const form = formWith(["Date,Card No.,Description,Amount,Transaction ID\n", ...rows]);
    return async () =>
      assert.equal((await call("finance", "POST", "/cards/statements", form)).added, rows.length);
  },

  "An accounting export": (site) => async () =>
    assert((await bytesOf(site, "finance", "/journal/batches/1/file.csv?format=xero")) > 100_000),

  "People searched, and a deactivation previewed":
    ({ call }) =>
    async () => {
      for (const q of ["s", "st", "staff 179", "nobody"]) await call("admin", "GET", `/people?q=${q}`);
      assert((await call("admin", "GET", "/people/lead@example.com/deactivation")).moves.length > 0);
    },

  async "An exchange rate set for 500 waiting requests, and then corrected"({ call }) {
    const lineOf = (n) => ({ amount: `${100 + n}.00`, currency: "CHF", date: DAY, merchant: `Hotel ${n}` });
    const submit = (n) => call(`staff${n}`, "POST", "/requests", { title: "Zurich", lines: [lineOf(n)] });
    await throughput(
      times(500, (n) => n % 300),
      submit,
      8,
    );
    return async () => {
      const { resumed } = await call("finance", "POST", "/rates", {
        currency: "CHF",
        date: DAY,
        rate: "1.2",
      });
      const { repriced } = await call("finance", "PUT", `/rates/CHF_${DAY}_daily`, { rate: "1.1" });
      assert.deepEqual([resumed, repriced], [500, 500]);
    };
  },

  "Twenty years of the ECB's rates imported"({ call }) {
    const codes =
      "USD JPY BGN CZK DKK GBP HUF PLN RON SEK ISK NOK TRY AUD BRL CAD CNY HKD IDR ILS INR KRW MXN MYR NZD PHP SGD THB ZAR".split(
        " ",
      );
    const rows = times(
      5000,
      (n) => `${addDays(DAY, -1 - n)},${codes.map((_, at) => `${1 + at}.${1000 + n}`)}\n`,
    );
    const form = formWith([`Date,${codes}\n`, ...rows]);
    return async () =>
      assert.equal((await call("finance", "POST", "/rates/ecb", form)).saved, 5000 * codes.length);
  },

  "A budget changed":
    ({ call }) =>
    async () => {
      await call("finance", "POST", "/budgets", { category: "Travel", period: "year", amount: "9000000" });
    },

  "A new budget":
    ({ call }) =>
    async () => {
      await call("finance", "POST", "/budgets", { category: "Meals", period: "month", amount: "900000" });
    },

  "A manager changed, with 2,000 cards to move":
    ({ call }) =>
    async () => {
      await call("admin", "PATCH", "/people/colleague@example.com", { manager: "manager@example.com" });
    },

  async "A month closed"({ call }) {
    const through = addDays(DAY, -1);
    const { entryCount } = await call("finance", "GET", `/journal/closing?through=${through}`);
    return async () => ({
      entries: (await call("finance", "POST", "/journal/batches", { through, seen: { entryCount } }))
        .entryCount,
    });
  },

  "18,000 people imported, 200 of them new and 200 moved"({ call }) {
    const staff = MANAGERS * 9;
    const managerOf = (n) => (n + (n >= staff - 400 ? 1 : 0)) % MANAGERS;
    const rows = times(
      staff + 200,
      (n) => `staff${n}@example.com,staff ${n},boss${managerOf(n)}@example.com\n`,
    ).toSpliced(staff - 400, 200);
    const form = formWith(["Email,Name,Manager\n", ...rows]);
    return async () => {
      const { invitations, updated } = await call("admin", "POST", "/people/import", form);
      assert.deepEqual([invitations.length, updated], [200, 200]);
    };
  },

  "100 rules published":
    ({ call }) =>
    async () =>
      assert((await call("admin", "PUT", "/policy", HUNDRED_RULES)).version),

  async "100 emails with receipts arrive"({ product, mailbox }) {
    const messages = [];
    for (let n = 0; n < 100; n++)
      messages.push(
        await mailOf({
          from: `staff${n}@example.com`,
          attachments: [await attachedPdf("bill.pdf", `${10 + n}.50`)],
        }),
      );
    await mailbox.signedIn("receipts", async (client) => {
      for (const message of messages) await client.append("INBOX", message);
    });
    // The mailbox is read every 20 seconds, and the wait for that would flatter the figure.
    while ((await countReceipts(product)) === 0) await sleep(20);
    return async () => {
      while ((await countReceipts(product, IS_READ)) < messages.length) await sleep(100);
    };
  },

  // Last, since the reading goes on for minutes.
  async "One person drops 200 receipts"({ call, product }) {
    const photo = await (await photographed(RECEIPT, 2)).jpeg().toBuffer();
    const upload = (account, n) =>
      call(account, "POST", "/receipts", formWith([photo, String(n)], "receipt.jpg"));
    const countRead = () => countReceipts(product, IS_READ);
    return async () => {
      const drop = (first, count) =>
        throughput(
          times(count, (n) => first + n),
          (n) => upload("staff3", n),
          3,
        );
      await drop(0, 6);
      // The rest are still being sent when the server is stopped.
      drop(6, 194).catch(() => undefined);
      const { id } = await upload("staff4", 200);
      const before = await countRead();
      while ((await call("staff4", "GET", `/receipts/${id}`)).reading.status === "pending") await sleep(100);
      return { "receipts read before another person's": (await countRead()) - before - 1 };
    };
  },
};
