import { parseArgs } from "node:util";
import { setConfig } from "@/lib/platform/config";
import { newToken } from "@/lib/platform/secrets";
import { createCompany } from "../support/company";
import { startPostgres } from "../support/postgres-server";
import { measureBrowser } from "./browser";
import { measureCards } from "./cards";
import { measureClosing, REQUESTS_TO_CLOSE } from "./closing";
import { measureEndurance, measureWarmStart } from "./endurance";
import { measureFeatures } from "./features";
import { measureReceipts, measureStatements } from "./files";
import { measureFreezing } from "./freezing";
import { createLargeCompany } from "./large-company";
import { printTable } from "./measure";
import { measureMonthEnd } from "./month-end";
import { measurePhone } from "./phone";
import { measureRefusals } from "./refusals";
import { compareSizes, startCompanies } from "./scale";
import { startSite } from "./site";
import { measureStalls } from "./stalls";
import { measureCommands, measureLoneCalls, measureOverHttp } from "./throughput";
import { measureWorkbookReaders } from "./workbook-readers";

const { values: options } = parseArgs({
  options: {
    json: { type: "boolean" },
    only: { type: "string" },
    requests: { type: "string", default: "1000000" },
    cycles: { type: "string", default: "100000" },
  },
});
setConfig({ appUrl: "http://127.0.0.1", secret: newToken(), apiCallsPerMinute: 1 });

const MEDIUM = 100_000;
const fresh = (cleanUp, postgres) => startSite(cleanUp, postgres, createCompany);

async function files(cleanUp, postgres) {
  const site = await fresh(cleanUp, postgres);
  return [...(await measureWarmStart(site)), ...(await measureStatements(site))];
}

/** Each is given a way to clean up after itself, and a PostgreSQL server of its own. */
const SECTIONS = {
  commands: measureCommands,
  lone: measureLoneCalls,
  http: measureOverHttp,
  browser: async (cleanUp, postgres) => measureBrowser(await fresh(cleanUp, postgres)),
  phone: measurePhone,
  features: measureFeatures,
  files: async (cleanUp, postgres) => [...(await files(cleanUp, postgres)), ...(await files(cleanUp))],
  cards: async (cleanUp, postgres) => [
    ...(await measureCards(cleanUp, postgres)),
    ...(await measureCards(cleanUp)),
  ],
  refusals: async (cleanUp, postgres) => measureRefusals(await fresh(cleanUp, postgres)),
  freezing: measureFreezing,
  stalls: measureStalls,
  workbooks: measureWorkbookReaders,
  receipts: measureReceipts,
  async finance(cleanUp, postgres) {
    const [small, large] = await startCompanies(cleanUp, postgres, MEDIUM);
    return measureMonthEnd(small, large, MEDIUM);
  },
  closing: async (cleanUp, postgres) =>
    measureClosing(await startSite(cleanUp, postgres, () => createLargeCompany(REQUESTS_TO_CLOSE))),
  async embedded(cleanUp) {
    const sites = await startCompanies(cleanUp, undefined, MEDIUM);
    return [...(await measureMonthEnd(...sites, MEDIUM)), ...(await compareSizes(...sites, MEDIUM))];
  },
  scale: async (cleanUp, postgres) =>
    compareSizes(...(await startCompanies(cleanUp, postgres, +options.requests)), +options.requests),
  memory: async (cleanUp, postgres) => measureEndurance(await fresh(cleanUp, postgres), +options.cycles),
  "embedded-memory": async (cleanUp) => measureEndurance(await fresh(cleanUp), +options.cycles),
};

const rows = [];
for (const name of options.only?.split(",") ?? Object.keys(SECTIONS)) {
  if (!SECTIONS[name])
    throw new Error(`There is no section “${name}”. Choose from: ${Object.keys(SECTIONS).join(", ")}.`);
  console.error(`Measuring: ${name}…`);
  const postgres = startPostgres({ fsync: true });
  const cleanUps = [postgres.stop];
  try {
    const measured = await SECTIONS[name]((cleanUp) => cleanUps.unshift(cleanUp), postgres);
    rows.push(...measured);
    if (!options.json) printTable(measured);
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
if (options.json) console.log(JSON.stringify(rows, null, 2));
