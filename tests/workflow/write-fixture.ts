// Records threads as this version pauses them: npx tsx tests/workflow/write-fixture.ts NAME
// Old fixtures stand for threads in people's databases, so they are never rewritten.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDatabase } from "@/bin/start-database";
import { reopenRequest } from "@/lib/expenses/commands/reopen-request";
import { setConfig } from "@/lib/platform/config";
import {
  addressOf,
  answer,
  createCompany,
  line,
  named,
  rule,
  submit,
  TWO_STEP_RULES,
} from "../support/company";
import { dumpRows } from "./rows";

async function pauseThreads() {
  const equipment = rule({ kind: "category", oneOf: ["Equipment"] }, named("all", "lead", "admin"));
  const { employee, manager, lead } = await createCompany({ rules: [...TWO_STEP_RULES, equipment] });
  const start = (title, lines) => submit(employee, lines, { title });

  await start("first step", "15000");
  await answer(manager, await start("second step", "15000"));
  await answer(lead, await start("part-signed", line("500", { category: "Equipment" })));
  await answer(manager, await start("reassigned", "1500"), "reassign", { to: addressOf("lead") });
  await answer(manager, await start("sent back", "1500"), "send_back", { comment: "Which client?" });
  const { id, version } = await answer(manager, await start("reopened", "1500"), "reject");
  await reopenRequest(manager, id, { version, comment: "A slip" });
  await answer(manager, await start("decided", "1500"));
  await start("needs a rate", line("200000", { currency: "JPY" }));
  await start("automatic", "500");
}

async function writeFixture(file) {
  const dataDir = mkdtempSync(join(tmpdir(), "countersign-fixture-"));
  setConfig({ appUrl: "http://127.0.0.1:3000", secret: crypto.randomUUID(), apiCallsPerMinute: 1 });
  const stop = await startDatabase({ dataDir }, "prisma/migrations");
  try {
    await pauseThreads();
    const { "public.account": _passwords, ...dump } = await dumpRows();
    const tables = Object.entries(dump).map(
      ([table, rows]) => `"${table}": [\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]`,
    );
    writeFileSync(file, `{\n${tables.join(",\n")}\n}\n`, { flag: "wx" });
  } finally {
    await stop();
    rmSync(dataDir, { recursive: true });
  }
}

const [name = ""] = process.argv.slice(2);
const file = join("tests/workflow/fixtures", `${name}.json`);
if (!/^\w[\w.-]*$/.test(name) || existsSync(file)) {
  console.error(
    existsSync(file) ? `${file} exists. Keep it, and choose a new name.` : "Give a name, such as 0.2.0.",
  );
  process.exitCode = 1;
} else {
  await writeFixture(file);
  console.log(`Wrote ${file}.`);
}
