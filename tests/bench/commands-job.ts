// Runs rounds of the commands in a process of its own, on the database in its argument. The benchmark also copies
// it into a checkout of release 0.1.0, so it uses only what that has too.
import { startDatabase } from "@/bin/start-database";
import { setConfig } from "@/lib/platform/config";
import { newToken } from "@/lib/platform/secrets";
import { addPeople, answer, createCompany, submit } from "../support/company";
import { round } from "./loop";
import { TEAMS } from "./teams";

setConfig({ appUrl: "http://127.0.0.1", secret: newToken(), apiCallsPerMinute: 1 });
await startDatabase(JSON.parse(process.argv[2]), "prisma/migrations");
await createCompany();
const people = await addPeople(TEAMS);
const commands = {
  submit: (who, { title, lines }) => submit(people[who], lines, { title }),
  approve: (who, request) => answer(people[who], request),
};
process.on("message", async (atOnce) => process.send(await round(commands, atOnce)));
process.send("ready");
