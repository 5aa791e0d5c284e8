import { type Directory, type Named, nameIn, type Person, personOf } from "@/lib/company/directory";
import { loadDirectory } from "@/lib/company/load-directory";
import { requireOverseer } from "@/lib/company/permissions";
import { toMoney } from "@/lib/money/amount";
import { addMonths, daysFromNow, lastDayOf, today } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { DECISION_BANDS, NONE, WAITING_BANDS, WAITING_DAYS } from "./bands";
import { type Report, reportQuery } from "./schema";
import type { Tally } from "./tallies";

const MAX_MONTHS = 120;
const MOST_APPROVERS = 20;

const query = (filters: Record<string, string>): string => String(new URLSearchParams(filters));
const sum = (tallies: Tally[]): number => tallies.reduce((total, { value }) => total + value, 0);

function spending(
  directory: Directory,
  tallies: Tally[],
  from: string,
  to: string,
): Pick<Report, "spent" | "byMonth" | "byCategory" | "byDepartment"> {
  const figure = (part: Tally[], filters = {}): Report["spent"] => ({
    total: toMoney(sum(part), directory.currency),
    filter: query({
      kind: "claim",
      status: "approved,paid",
      from: `${from}-01`,
      to: lastDayOf(to),
      ...filters,
    }),
  });
  function groupedBy(keyOf: (tally: Tally) => string): Map<string, Tally[]> {
    const groups = new Map<string, Tally[]>();
    for (const tally of tallies)
      if (!groups.get(keyOf(tally))?.push(tally)) groups.set(keyOf(tally), [tally]);
    return groups;
  }
  const by = (field: string, place: number, list: Named[]): Report["byCategory"] =>
    [...groupedBy(({ key }) => key.split("/")[place] ?? "")]
      .sort(([, a], [, b]) => sum(b) - sum(a))
      .map(([id, part]) => ({
        name: nameIn(list, id),
        ...figure(part, { [field]: nameIn(list, id) ?? NONE }),
      }));
  const months = groupedBy(({ month }) => month);
  const byMonth: Report["byMonth"] = [];
  for (let month = from; month <= to; month = addMonths(month, 1)) {
    byMonth.push({
      name: month,
      ...figure(months.get(month) ?? [], { from: `${month}-01`, to: lastDayOf(month) }),
    });
  }
  return {
    spent: figure(tallies),
    byMonth,
    byCategory: by("category", 0, directory.categories),
    byDepartment: by("department", 1, directory.departments),
  };
}

async function waiting(directory: Directory): Promise<Pick<Report, "waitingByAge" | "waitingByApprover">> {
  const ages = await sql<{ band: number; count: number }>(
    `SELECT band, count(*) FROM (SELECT DISTINCT width_bucket(-extract(epoch FROM "askedAt")::float, $1::float[]) AS band, "requestId" FROM card WHERE open) waiting GROUP BY 1`,
    [WAITING_BANDS.slice(1).map((band) => -daysFromNow(-WAITING_DAYS[band][0]).getTime() / 1000)],
  );
  const approvers = await sql<{ personId: string; count: number }>(
    `SELECT "personId", count(*) FROM card WHERE open GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_APPROVERS}`,
  );
  return {
    waitingByAge: WAITING_BANDS.map((band, index) => ({
      band,
      count: ages.find((age) => age.band === index)?.count ?? 0,
      filter: query({ waited: band }),
    })),
    waitingByApprover: approvers.map(({ personId, count }) => {
      const { name, email } = personOf(directory, personId);
      return { name, count, filter: query({ waitingOn: email }) };
    }),
  };
}

/** Spending counts approved claims by their lines' dates. Each figure names the filter that finds its requests. */
export async function getReport(caller: Person, input: unknown): Promise<Report> {
  requireOverseer(caller);
  const directory = await loadDirectory();
  const { to = today(directory.timeZone).slice(0, 7), from = addMonths(to, -11) } = parseInput(
    reportQuery,
    input,
  );
  if (from > to || addMonths(from, MAX_MONTHS) <= to)
    throw invalidField("from", `Choose from 1 to ${MAX_MONTHS} months, the earlier first.`);
  const tallies = await sql<Tally>(
    `SELECT kind, to_char(month, 'YYYY-MM') AS month, key, sum(value)::bigint AS value FROM tally
     WHERE kind IN ('spending', 'decisions') AND month BETWEEN $1 AND $2 GROUP BY kind, tally.month, key HAVING sum(value) <> 0`,
    [`${from}-01`, `${to}-01`],
  );
  const decisions = tallies.filter(({ kind }) => kind === "decisions");
  return {
    from,
    to,
    ...spending(
      directory,
      tallies.filter(({ kind }) => kind === "spending"),
      from,
      to,
    ),
    timeToDecision: DECISION_BANDS.map((band) => ({
      band,
      count: sum(decisions.filter(({ key }) => key === band)),
      filter: query({ took: band, decidedFrom: `${from}-01`, decidedTo: lastDayOf(to) }),
    })),
    ...(await waiting(directory)),
  };
}
