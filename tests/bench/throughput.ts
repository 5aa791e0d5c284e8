import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDatabase } from "@/bin/start-database";
import { addPeople, answer, createCompany, submit } from "../support/company";
import { createDatabase } from "../support/postgres-server";
import { checkOutRelease } from "./check-out-release";
import { actionClient, apiClient } from "./http-clients";
import { measureBulk, measureLoops } from "./loop";
import { startSite } from "./site";
import { startCommands } from "./start-commands";
import { startStock } from "./start-stock";
import { TEAMS } from "./teams";

const AT_ONCE = [8, 32];
// What the inbox screen reads again after an action. Stock renders its page again in the action's reply.
const INBOX_READS = ["/inbox", "/inbox/counts"];

const createTeams = () => createCompany().then(() => addPeople(TEAMS));

async function atEachLoad(sides, pairs) {
  const rows = [];
  for (const atOnce of AT_ONCE) rows.push(...(await measureLoops(sides, pairs, atOnce)));
  return rows;
}

export async function measureCommands(cleanUp, postgres) {
  const stock = await startStock(cleanUp, await createDatabase(postgres.url));
  cleanUp(await startDatabase({ databaseUrl: await createDatabase(postgres.url) }, "prisma/migrations"));
  const people = await createTeams();
  // It needs the baseline's database client, which has only now been generated.
  const { startDbos } = await import("./stock/dbos");
  const dbos = await startDbos(await createDatabase(postgres.url));
  cleanUp(dbos.stop);
  const dataDir = mkdtempSync(join(tmpdir(), "countersign-bench-"));
  cleanUp(() => rmSync(dataDir, { recursive: true }));
  const sides = {
    Commands: {
      submit: (who, { title, lines }) => submit(people[who], lines, { title }),
      approve: (who, request) => answer(people[who], request),
    },
    "Commands, embedded": await startCommands(cleanUp, { dataDir }),
    stock: stock.approvals,
    DBOS: dbos,
  };
  return atEachLoad(sides, [
    ["Commands", "stock"],
    ["Commands", "DBOS"],
    ["Commands, embedded", "stock"],
  ]);
}

export async function measureLoneCalls(cleanUp, postgres) {
  const start = async (checkout) =>
    startCommands(cleanUp, { databaseUrl: await createDatabase(postgres.url) }, checkout);
  const sides = { Commands: await start(), "release 0.1.0": await start(checkOutRelease(cleanUp)) };
  return measureLoops(sides, [["Commands", "release 0.1.0"]], 1);
}

export async function measureOverHttp(cleanUp, postgres) {
  const stock = await startStock(cleanUp, await createDatabase(postgres.url));
  const [stockSite, site] = [await stock.serve(), await startSite(cleanUp, postgres, createTeams)];
  const sides = {
    API: apiClient(site),
    "Server actions and the inbox": actionClient(site, INBOX_READS),
    "stock's API": apiClient(stockSite),
    "stock's actions": actionClient(stockSite, []),
  };
  return [
    ...(await atEachLoad(sides, [
      ["API", "stock's API"],
      ["Server actions and the inbox", "stock's actions"],
    ])),
    ...(await measureBulk(sides.API, {
      "stock's resumes": stock.approvals,
      "with one plain statement": stock.lean,
    })),
  ];
}
