import type { z } from "zod";
import { currentLocale, t } from "@/lib/language";
import { readTypedAmount } from "@/lib/money/read-typed-amount";
import {
  type CompanySettings,
  type Lists,
  type Named,
  type Person,
  readNamed,
  readPerson,
  type Staff,
} from "@/lib/org/company/directory";
import { findField, readFieldValue } from "@/lib/org/company/field-values";
import { canOversee } from "@/lib/org/company/permissions";
import { daysFromNow } from "@/lib/platform/clock";
import { readSignedAmount } from "@/lib/platform/input";
import { invalidField } from "@/lib/platform/problem";
import { searchWords } from "@/lib/platform/words";
import { DECISION_HOURS, NONE, WAITING_DAYS } from "../model/amount-bands";
import type { filtersSchema } from "../model/filters-schema";

export type Filters = z.output<typeof filtersSchema>;

interface Selection {
  /** A subquery of the newest requests that match. */
  requests: string;
  /** What a line called `l` must meet to count. */
  lineCondition: string;
  values: unknown[];
}

/** Turns filters into SQL over the requests that the caller may see, up to `limit` with numbers below `before`. */
export function filterRequests(
  caller: Person,
  directory: Staff & CompanySettings & Lists,
  filters: Filters,
  limit: number,
  before?: number | null,
): Selection {
  const { status, kind, stuck, q, mine, requester, department, category, from, to, min, max } = filters;
  const { waitingOn, waited, took, decidedFrom, decidedTo } = filters;
  const values: unknown[] = [];
  const given = (value: unknown): string => `$${values.push(value)}`;
  const idIn = (path: string, list: Named[], name: string): string =>
    name === NONE ? "IS NULL" : `= ${given(readNamed(path, list, name))}`;
  const decidedOn = (): string => `("decidedAt" AT TIME ZONE ${given(directory.timeZone)})::date`;
  const all = (conditions: unknown[]): string => conditions.filter(Boolean).join(" AND ") || "true";

  function matching(text: string): string {
    const [, hash, number] = /^(#?)(\d{1,9})$/.exec(text) ?? [];
    if (hash) return `number = ${number}`;
    const prefixes = searchWords(text)
      .map((word) => `${word}:*`)
      .join(" & ");
    if (!prefixes) return "false";
    const numbered = number ? `UNION SELECT id FROM request WHERE number = ${number}` : "";
    return `id IN (SELECT "requestId" FROM request_words WHERE words @@ ${given(prefixes)}::tsquery ${numbered} ${costing(text)})`;
  }
  /** Adds the requests with a total or an expense of this amount, if the text is one. */
  function costing(text: string): string {
    const reading = readTypedAmount(text, currentLocale(), directory.currency);
    if (!("minor" in reading)) return "";
    const amount = given(reading.minor);
    return `UNION SELECT id FROM request WHERE total = ${amount}
      UNION SELECT "requestId" FROM request_line WHERE converted = ${amount}`;
  }
  function having(name: string): string {
    const field = findField("field", directory, name);
    const stored = `l.fields->>${given(field.id)}::text`;
    if (!filters.value || filters.value === NONE)
      return `${stored} ${filters.value ? "IS NULL" : "IS NOT NULL"}`;
    const value = field.type === "yes_no" ? readFieldValue("value", field, filters.value) : filters.value;
    return `lower(${stored}) = lower(${given(String(value))})`;
  }

  if (filters.value && !filters.field)
    throw invalidField("field", t("Choose the field that has this value."));
  const [leastDays, mostDays] = waited ? WAITING_DAYS[waited] : [];
  const [leastHours, mostHours] = took ? DECISION_HOURS[took] : [];

  const { merchant, bookedFrom, bookedTo } = filters;
  const booked =
    (bookedFrom || bookedTo) &&
    `"isSpending" AND p.date BETWEEN ${given(bookedFrom ?? "-infinity")} AND ${given(bookedTo ?? "infinity")}`;
  const lineCondition = all([
    merchant && `lower(l.merchant) = lower(${given(merchant)})`,
    booked &&
      `(SELECT sum(p.amount) FROM posting p WHERE p."requestId" = l."requestId" AND "lineId" = l.id AND ${booked}) <> 0`,
    category && `l."categoryId" ${idIn("category", directory.categories, category)}`,
    filters.field && having(filters.field),
    from && `l.date >= ${given(from)}`,
    to && `l.date <= ${given(to)}`,
  ]);
  const condition = all([
    before && `number < ${given(before)}`,
    filters.ids && `id = ANY(${given(filters.ids)})`,
    status && (status.length === 1 ? `status = ${given(status[0])}` : `status = ANY(${given(status)})`),
    kind && `kind = ${given(kind)}`,
    stuck !== undefined && (stuck ? "stuck" : "NOT stuck"),
    requester && `"requesterId" = ${given(readPerson("requester", directory, requester).id)}`,
    department && `facts->>'departmentId' ${idIn("department", directory.departments, department)}`,
    min && `total >= ${given(readSignedAmount("min", min, directory.currency))}`,
    max && `total <= ${given(readSignedAmount("max", max, directory.currency))}`,
    decidedFrom && `${decidedOn()} >= ${given(decidedFrom)}`,
    decidedTo && `${decidedOn()} <= ${given(decidedTo)}`,
    took &&
      `greatest("decidedAt" - "submittedAt", '0') >= interval '${leastHours} hours' AND "decidedAt" IS NOT NULL`,
    mostHours && `"decidedAt" - "submittedAt" < interval '${mostHours} hours'`,
    waited && "status = 'pending'",
    leastDays && `"waitingSince" <= ${given(daysFromNow(-leastDays))}`,
    mostDays && `"waitingSince" > ${given(daysFromNow(-mostDays))}`,
    waitingOn &&
      `id IN (SELECT "requestId" FROM card WHERE open AND "personId" = ${given(readPerson("waitingOn", directory, waitingOn).id)})`,
    q && matching(q),
    booked && `id IN (SELECT "requestId" FROM posting p WHERE ${booked})`,
    lineCondition !== "true" && `id IN (SELECT "requestId" FROM request_line l WHERE ${lineCondition})`,
  ]);

  const newest = (source: string, where = "true"): string =>
    `(SELECT * FROM ${source} WHERE ${where} ORDER BY number DESC LIMIT ${limit})`;
  if (!mine && canOversee(caller)) return { requests: newest("request", condition), lineCondition, values };
  const me = given(caller.id);
  const own = newest("request", `"requesterId" = ${me} AND ${condition}`);
  const asked = newest(
    "request",
    `"requesterId" <> ${me} AND id IN (SELECT "requestId" FROM card WHERE "personId" = ${me}) AND ${condition}`,
  );
  return { requests: mine ? own : newest(`(${own} UNION ALL ${asked}) either`), lineCondition, values };
}
