import { Command, InvalidArgumentError, Option } from "commander";
import { indexBy } from "./checker/read-stored";
import { crashRun } from "./crash-run";

const MOST_SHOWN = 5;
const checkOf = (violation: string) => violation.split(":")[0];

function wholeNumber(text: string) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

const { database, log, ...plan } = new Command("npm run crash --")
  .option("--seed <number>", "decides what clients do and what breaks", wholeNumber, 1)
  .option("--requests <number>", "requests to submit", wholeNumber, 10_000)
  .option("--kills <number>", "times that a server is killed", wholeNumber, 100)
  .addOption(new Option("--database <kind>", "both by default").choices(["server", "embedded"]))
  .addOption(
    new Option("--sabotage <part>", "take this away, to see the checker fail").choices([
      "lock",
      "transaction",
      "guards",
      "grouping",
    ]),
  )
  .option("--log <prefix>", "keep the servers' logs, in PREFIX-server.log and PREFIX-embedded.log")
  .parse()
  .opts();

let failed = false;
for (const kind of database ? [database] : ["server", "embedded"]) {
  // PostgreSQL is a daemon, which would outlive an interrupted run.
  const ending = new AbortController();
  process.on("SIGINT", () => ending.abort()).on("SIGTERM", () => ending.abort());
  const began = Date.now();
  const report = (progress) =>
    console.error(`${kind}, ${Math.round((Date.now() - began) / 1000)} s: ${progress}`);
  const { violations, counts } = await crashRun(
    { ...plan, database: kind },
    { report, ending, logFile: log && `${log}-${kind}.log` },
  );
  console.table(counts);
  const ofCheck = indexBy(violations, checkOf);
  for (const name of new Set(violations.map(checkOf)))
    console.log(ofCheck(name).slice(0, MOST_SHOWN).join("\n"));
  console.log(`${kind}, seed ${plan.seed}: ${violations.length} violations`);
  failed ||= violations.length > 0;
}
process.exit(failed ? 1 : 0);
