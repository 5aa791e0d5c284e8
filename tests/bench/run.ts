import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startDatabase } from "@/bin/start-database";
import { auth } from "@/lib/auth/auth";
import { hashPassword, setPassword } from "@/lib/auth/passwords";
import { createToken } from "@/lib/auth/tokens";
import { listInbox } from "@/lib/inbox/list-inbox";
import { setConfig } from "@/lib/platform/config";
import { newToken } from "@/lib/platform/secrets";
import { submitRequest } from "@/lib/requests/submit-request";
import { answer, createCompany } from "../support/company";
import { createDatabase, startPostgres } from "../support/postgres-server";
import { startProduct } from "../support/product";
import { measureBackTest } from "./back-test";
import { measureReceipts, measureStatements } from "./files";
import { actionClient, apiClient, cookieFrom } from "./http-clients";
import { largeRequests, measureBulk, measureLoop } from "./loop";
import { median, printTable, seconds, throughput } from "./measure";
import { startStock } from "./start-stock";

const { values: options } = parseArgs({ options: { json: { type: "boolean" }, only: { type: "string" } } });
const secret = newToken();
const scratch = mkdtempSync(join(tmpdir(), "countersign-bench-"));
setConfig({ appUrl: "http://127.0.0.1", secret, apiCallsPerMinute: 1 });

function commandClient({ employee, manager }) {
  return {
    submit: (input) => submitRequest(employee, input),
    approve: (request) => answer(manager, request),
    inbox: () => listInbox(manager, {}),
  };
}

async function credentialsFor(person) {
  const body = { email: person.email, password: newToken() };
  await setPassword(person.id, await hashPassword(body.password));
  const cookie = cookieFrom(await auth().api.signInEmail({ body, returnHeaders: true }));
  return { cookie, token: await createToken(person, { name: "Benchmark" }) };
}

async function warmStart(product, database) {
  const times = [];
  for (let start = 0; start < 3; start++) {
    await product.stop();
    times.push(await seconds(() => product.start().then(() => fetch(`${product.url}/sign-in`))));
  }
  return { work: `Warm start to the first page, ${database}`, unit: "seconds", ours: median(times) };
}

async function onServer(cleanUp) {
  const postgres = startPostgres();
  cleanUp(postgres.stop);
  const databaseUrl = await createDatabase(postgres.url);
  cleanUp(await startDatabase({ databaseUrl, dataDir: scratch }, "prisma/migrations"));
  const people = await createCompany();
  const stock = await startStock(await createDatabase(postgres.url));
  cleanUp(stock.stop);
  const stockCommands = {
    submit: (input) => stock.approvals.submit(people.employee.email, input),
    approve: ({ id }) => stock.approvals.approve(people.manager.email, id),
    inbox: () => stock.approvals.inbox(people.manager.email),
    inboxFromThreads: () => stock.approvals.inboxFromThreads(people.manager.email),
  };
  const rows = await measureLoop("Commands", commandClient(people), stockCommands, "stock");

  const settings = { DATABASE_URL: databaseUrl, DATA_DIR: scratch, APP_SECRET: secret, API_RATE_LIMIT: 1e9 };
  const product = await startProduct("start", settings);
  cleanUp(product.stop);
  const credentials = {
    employee: await credentialsFor(people.employee),
    manager: await credentialsFor(people.manager),
  };
  const site = { url: product.url, folder: ".", credentials };
  rows.push(
    ...(await measureLoop("Server actions", actionClient(site), actionClient(stock.site), "stock app")),
    ...(await measureLoop("API", apiClient(site), apiClient(stock.site), "stock app")),
    ...(await measureBulk(apiClient(site), stockCommands)),
    ...(await measureStatements(
      product,
      await Promise.all(
        [people.priya, people.jonas, people.sofia].map((person) =>
          createToken(person, { name: "Benchmark" }),
        ),
      ),
      "server",
    )),
    await warmStart(product, "server"),
  );
  return [...rows, ...(await measureBackTest("server"))];
}

async function embedded(cleanUp) {
  const DATA_DIR = join(scratch, "embedded");
  const product = await startProduct("demo", { DATA_DIR: join(scratch, "demo") });
  cleanUp(product.stop);
  const rows = [
    await warmStart(product, "embedded"),
    ...(await measureStatements(product, ["priya", "jonas", "sofia"], "embedded")),
  ];
  await product.stop();
  cleanUp(await startDatabase({ dataDir: DATA_DIR }, "prisma/migrations"));
  const client = commandClient(await createCompany());
  const cycle = async (input) => client.approve(await client.submit(input));
  await throughput(largeRequests(100), cycle);
  const { rate } = await throughput(largeRequests(400), cycle);
  rows.push({ work: "Commands: submit and decide, embedded", unit: "a second", ours: rate });
  return [...rows, ...(await measureBackTest("embedded"))];
}

const rows = [];
for (const [name, measure] of Object.entries({ server: onServer, embedded, receipts: measureReceipts })) {
  if (options.only && options.only !== name) continue;
  console.error(`Measuring: ${name}…`);
  const cleanUps = [];
  try {
    rows.push(...(await measure((cleanUp) => cleanUps.unshift(cleanUp))));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
rmSync(scratch, { recursive: true });
if (options.json) console.log(JSON.stringify(rows, null, 2));
else printTable(rows);
