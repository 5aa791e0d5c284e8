import { startDatabase } from "@/bin/start-database";
import { submitRequest } from "@/lib/expenses/commands/submit-request";
import { listInbox } from "@/lib/expenses/queries/list-inbox";
import { answer, createCompany } from "../support/company";
import { createDatabase } from "../support/postgres-server";
import { actionClient, apiClient } from "./http-clients";
import { measureBulk, measureLoops } from "./loop";
import { startSite } from "./site";
import { startStock } from "./start-stock";

async function throughCommands(postgres, stock) {
  const close = await startDatabase({ databaseUrl: await createDatabase(postgres.url) }, "prisma/migrations");
  const { employee, manager } = await createCompany();
  // It needs the baseline's database client, which has only now been generated.
  const { startDbos } = await import("./stock/dbos");
  const dbos = await startDbos(await createDatabase(postgres.url));
  const ours = {
    submit: (input) => submitRequest(employee, input),
    approve: (request) => answer(manager, request),
    inbox: () => listInbox(manager, {}),
  };
  try {
    return await measureLoops({ Commands: ours, stock, DBOS: dbos }, [
      ["Commands", "stock"],
      ["Commands", "DBOS"],
    ]);
  } finally {
    await dbos.stop();
    await close();
  }
}

export async function measureThroughput(cleanUp, postgres) {
  const stock = await startStock(await createDatabase(postgres.url));
  cleanUp(stock.stop);
  const stockCommands = {
    submit: (input) => stock.approvals.submit("employee@example.com", input),
    approve: ({ id }) => stock.approvals.approve("manager@example.com", id),
    inbox: () => stock.approvals.inbox("manager@example.com"),
    inboxFromThreads: () => stock.approvals.inboxFromThreads("manager@example.com"),
  };
  const rows = await throughCommands(postgres, stockCommands);
  const site = await startSite(cleanUp, postgres, createCompany);
  const clients = {
    "Server actions": actionClient(site),
    API: apiClient(site),
    "stock's actions": actionClient(stock.site),
    "stock's API": apiClient(stock.site),
  };
  const pairs = [
    ["Server actions", "stock's actions"],
    ["API", "stock's API"],
    ["API", "Server actions"],
  ];
  return [
    ...rows,
    ...(await measureLoops(clients, pairs)),
    ...(await measureBulk(clients.API, stockCommands)),
  ];
}
