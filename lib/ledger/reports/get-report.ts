import { DECISION_BANDS, NONE, WAITING_BANDS, WAITING_DAYS } from "@/lib/expenses/model/amount-bands";
import { t } from "@/lib/language/translate";
import { toMoney } from "@/lib/money/amount";
import { type Directory, type Named, nameIn, type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { addMonths, daysFromNow, lastDayOf, today } from "@/lib/platform/clock";
import { sql } from "@/lib/platform/database/database";
import { parseInput } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { type Report, reportQuery } from "./schema";

const MAX_MONTHS = 120;
const MOST_APPROVERS = 20;

const query = (filters: Record<string, string>): string => String(new URLSearchParams(filters));

/** A sum for one month, one category, one department or, with all three null, the whole period. */
type Sum = Record<"month" | "category" | "department", string | null> & { value: number };

async function spending(
  directory: Directory,
  from: string,
  to: string,
): Promise<Pick<Report, "spent" | "byMonth" | "byCategory" | "byDepartment">> {
  const sums = await sql<Sum>(
    `SELECT to_char(month, 'YYYY-MM') AS month, category, department, sum(value)::bigint AS value
     FROM (SELECT month, split_part(key, '/', 1) AS category, split_part(key, '/', 2) AS department, value FROM tally
       WHERE kind = 'spending' AND month BETWEEN $1 AND $2) t
     GROUP BY GROUPING SETS (t.month, category, department, ()) HAVING sum(value) <> 0 ORDER BY 4 DESC`,
    [`${from}-01`, `${to}-01`],
  );
  const figure = (sum: Sum | undefined, filters = {}): Report["spent"] => ({
    total: toMoney(sum?.value ?? 0, directory.currency),
    filter: query({
      kind: "claim",
      status: "approved,paid",
      from: `${from}-01`,
      to: lastDayOf(to),
      ...filters,
    }),
  });
  const by = (field: "category" | "department", list: Named[]): Report["byCategory"] =>
    sums
      .filter((sum) => sum[field] !== null)
      .map((sum) => ({
        name: nameIn(list, sum[field]),
        ...figure(sum, { [field]: nameIn(list, sum[field]) ?? NONE }),
      }));
  const byMonth: Report["byMonth"] = [];
  for (let name = from; name <= to; name = addMonths(name, 1)) {
    byMonth.push({
      name,
      ...figure(
        sums.find(({ month }) => month === name),
        { from: `${name}-01`, to: lastDayOf(name) },
      ),
    });
  }
  return {
    spent: figure(sums.find(({ month, category, department }) => (month ?? category ?? department) === null)),
    byMonth,
    byCategory: by("category", directory.categories),
    byDepartment: by("department", directory.departments),
  };
}

async function timeToDecision(from: string, to: string): Promise<Report["timeToDecision"]> {
  const counts = await sql<{ key: string; count: number }>(
    "SELECT key, sum(value)::bigint AS count FROM tally WHERE kind = 'decisions' AND month BETWEEN $1 AND $2 GROUP BY key",
    [`${from}-01`, `${to}-01`],
  );
  return DECISION_BANDS.map((band) => ({
    band,
    count: counts.find(({ key }) => key === band)?.count ?? 0,
    filter: query({ took: band, decidedFrom: `${from}-01`, decidedTo: lastDayOf(to) }),
  }));
}

async function waitingByAge(): Promise<Report["waitingByAge"]> {
  const edges = (side: 0 | 1, open: string): (Date | string)[] =>
    WAITING_BANDS.map((band) => WAITING_DAYS[band][side]).map((days) => (days ? daysFromNow(-days) : open));
  const counts = await sql<{ count: number }>(
    `SELECT (SELECT count(*) FROM request WHERE status = 'pending' AND "waitingSince" <= latest AND "waitingSince" > earliest)
     FROM unnest($1::timestamptz[], $2::timestamptz[]) band (latest, earliest)`,
    [edges(0, "infinity"), edges(1, "-infinity")],
  );
  return WAITING_BANDS.map((band, index) => ({
    band,
    count: counts[index]?.count ?? 0,
    filter: query({ waited: band }),
  }));
}

async function waitingByApprover(directory: Directory): Promise<Report["waitingByApprover"]> {
  const approvers = await sql<{ personId: string; count: number }>(
    `SELECT "personId", count(*) FROM card WHERE open GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_APPROVERS}`,
  );
  return approvers.map(({ personId, count }) => {
    const { name, email } = personOf(directory, personId);
    return { name, count, filter: query({ waitingOn: email }) };
  });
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
    throw invalidField("from", t("Choose from 1 to {most} months, the earlier first.", { most: MAX_MONTHS }));
  const [spent, took, ages, approvers] = await Promise.all([
    spending(directory, from, to),
    timeToDecision(from, to),
    waitingByAge(),
    waitingByApprover(directory),
  ]);
  return { from, to, ...spent, timeToDecision: took, waitingByAge: ages, waitingByApprover: approvers };
}
