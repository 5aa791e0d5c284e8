import { z } from "zod";
import { sql } from "@/lib/platform/database/database";
import { calendarDate, currencyCode } from "@/lib/platform/input";
import { readCursor } from "@/lib/platform/paging";
import { RateSource } from "@/prisma/generated/enums";
import type { Line } from "../graph/state";
import type { StoredRate } from "../model/choose-rate";
import type { RequestRecord } from "../model/record";
import { selectRequests } from "../store/read-requests";

/** A stored rate, with the values that it has had and should not have. */
export type WrongRate = StoredRate & { values: string[] };

export type RatedLine = Pick<Line, "currency" | "date" | "rate">;

/** Enough of a request to tell whether a rate affects it, since there may be thousands. */
export type RatedRequest = Pick<RequestRecord, "id" | "number" | "status"> & { lines: RatedLine[] };

const ratedRequests = (condition: string): string =>
  `SELECT r.id, number, status, jsonb_agg(DISTINCT jsonb_build_object('currency', l.currency, 'date', date, 'rate', rate)) AS lines
   FROM request r JOIN request_line l ON "requestId" = r.id WHERE ${condition} GROUP BY r.id ORDER BY number`;

export function selectRequestsNearRate(
  wrong: WrongRate,
  onlyInOpenPayouts: boolean,
): Promise<RatedRequest[]> {
  const which = onlyInOpenPayouts
    ? `"payoutId" IN (SELECT id FROM payout WHERE status = 'open')`
    : "status <> 'withdrawn'";
  return sql(
    ratedRequests(
      `${which} AND l.currency = $1 AND rate = ANY($2) AND date BETWEEN $3::date AND $3::date + 31`,
    ),
    [wrong.currency, wrong.values, wrong.date],
  );
}

export function selectRequestsInOpenPayouts({ currency }: StoredRate): Promise<RequestRecord[]> {
  return selectRequests(
    `request r WHERE "payoutId" IN (SELECT id FROM payout WHERE status = 'open' AND currency = $1) ORDER BY number`,
    [currency],
  );
}

const keySchema = z.tuple([calendarDate, currencyCode, z.enum(RateSource)]);

export function selectRates(
  limit: number,
  currency: string | undefined,
  cursor: string | undefined,
): Promise<StoredRate[]> {
  return sql(
    `SELECT currency, date::text, source, rate, "setById" FROM rate r WHERE ($2::text IS NULL OR currency = $2)
       AND ($3::date IS NULL OR date <= $3 AND (date < $3 OR (currency, source) > ($4, $5::"RateSource")))
     ORDER BY r.date DESC, currency, source LIMIT $1`,
    [limit + 1, currency, ...(readCursor(cursor, keySchema) ?? [null, null, null])],
  );
}

/** With only the lines that lack a rate. */
export function requestsAwaitingRates(): Promise<RatedRequest[]> {
  return sql(ratedRequests("status = 'pending' AND pause->>'type' = 'rate' AND rate IS NULL"), []);
}

/** Resolves to how many were new or different. */
export async function upsertRates(
  rates: Omit<StoredRate, "setById">[],
  setById: string | null,
): Promise<number> {
  const saved = await sql(
    `INSERT INTO rate (currency, date, source, rate, "setById")
     SELECT currency, date, source, rate, $2::uuid FROM json_populate_recordset(null::rate, $1)
     ON CONFLICT (currency, date, source) DO UPDATE SET rate = excluded.rate, "setById" = excluded."setById",
       replaced = rate.replaced || rate.rate
     WHERE rate.rate <> excluded.rate RETURNING true`,
    [JSON.stringify(rates), setById],
  );
  return saved.length;
}
