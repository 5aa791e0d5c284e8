import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { setBudget } from "@/lib/expenses/budgets/set-budget";
import { setLedgerAccounts } from "@/lib/ledger/journal/accounts";
import { createBatch } from "@/lib/ledger/journal/batches";
import { DEFAULT_LEDGER } from "@/lib/ledger/journal/ledger";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { addDays, today } from "@/lib/platform/clock";
import { newToken } from "@/lib/platform/secrets";
import { startDovecot } from "../support/dovecot";
import { peakMbDuring } from "../support/memory";
import { createLargeCompany } from "./large-company";
import { largeRequests } from "./loop";
import { p95, seconds } from "./measure";
import { openTabs } from "./open-tabs";
import { startSite } from "./site";
import { ACTIONS, MANAGERS } from "./stall-actions";

const REQUESTS = 50_000;
const TABS = 1000;
const SUBMIT_EVERY_MS = 50;
// So that even a brief action has 60 submissions around it, and its after-effects count.
const SHORTEST_WATCH_MS = 3000;
const IDLE_MS = 6000;
const LONGEST_BLOCK_MS = 250;
const MOST_MB = 400;

/** The oldest year is closed, to be exported. The rest is still to close. */
async function createCompanyAtMonthEnd() {
  const people = await createLargeCompany(REQUESTS, MANAGERS);
  const categories = (await loadDirectory()).categories.map(({ name }, n) => ({
    name,
    accountCode: String(6100 + n),
  }));
  await setLedgerAccounts(people.finance, { ...DEFAULT_LEDGER, categories });
  await createBatch(people.finance, { through: addDays(today("UTC"), -730) });
  await setBudget(people.finance, { category: "Travel", period: "year", amount: "8000000" });
  return people;
}

/** Others submit by the clock, and not each after the last, or a stall would show in only one of their times. */
async function submitsDuring({ call }, work) {
  const submits = [];
  const submit = () => call(`staff${300 + (submits.length % 200)}`, "POST", "/requests", largeRequests(1)[0]);
  const clock = setInterval(() => submits.push(seconds(submit).catch(() => Infinity)), SUBMIT_EVERY_MS);
  await work().finally(() => clearInterval(clock));
  return (await Promise.all(submits)).map((taken) => 1000 * taken);
}

/** Since the metrics were last read. */
async function longestBlockMs({ url, product }) {
  const headers = { Authorization: `Bearer ${product.settings.METRICS_TOKEN}` };
  const metrics = await (await fetch(`${url}/api/metrics`, { headers })).text();
  return 1000 * Number(/^nodejs_eventloop_lag_max_seconds (.+)$/m.exec(metrics)[1]);
}

async function measureAction(site, name, action, idle) {
  let times: number[];
  const figures = {};
  await longestBlockMs(site);
  const memory = await peakMbDuring(site.product.pid(), async () => {
    const run = async () => {
      figures.seconds = await seconds(async () => Object.assign(figures, await action()));
    };
    times = await submitsDuring(site, () => Promise.all([run(), sleep(SHORTEST_WATCH_MS)]));
  });
  const row = (unit, ours, baseline, against) => ({
    work: name,
    unit,
    ours,
    baseline,
    against,
    ratio: baseline && ours / baseline,
  });
  return [
    row("ms, others' submit p95", p95(times), idle, "itself when idle"),
    row("ms, longest block", await longestBlockMs(site), LONGEST_BLOCK_MS, "the limit"),
    row("peak MB", memory, MOST_MB, "the limit"),
    ...Object.entries(figures).map(([unit, ours]) => row(unit, ours)),
  ];
}

/** What one person's heavy action costs everyone else, at 20,000 people with 1,000 open tabs. */
export async function measureStalls(cleanUp, postgres) {
  const mailbox = await startDovecot();
  cleanUp(mailbox.stop);
  const site = await startSite(cleanUp, postgres, createCompanyAtMonthEnd, {
    signedIn: TABS / 2,
    settings: { METRICS_TOKEN: newToken(), IMAP_URL: mailbox.urlOf("receipts") },
  });
  const accounts = Object.keys(site.credentials).filter((account) => /^(finance|lead)$|\d$/.test(account));
  assert(accounts.length >= TABS);
  const tabs = await openTabs(cleanUp, site, accounts.slice(0, TABS));
  await longestBlockMs(site);
  await submitsDuring(site, () => sleep(SHORTEST_WATCH_MS));
  const idle = p95(await submitsDuring(site, () => sleep(IDLE_MS)));

  const rows = [];
  for (const [name, prepare] of Object.entries(ACTIONS)) {
    console.error(`  ${name}…`);
    rows.push(...(await measureAction(site, name, await prepare({ ...site, mailbox }), idle)));
  }
  return [
    ...rows,
    { work: "Through all of them", unit: "streams cut", ours: tabs.cut },
    { work: "Through all of them", unit: "tabs' reads that failed", ours: tabs.failedReads },
  ];
}
