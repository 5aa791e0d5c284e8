import { z } from "zod";
import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { sql } from "@/lib/platform/database/database";
import { calendarDate, currencyCode, parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { RateSource } from "@/prisma/generated/enums";
import type { StoredRate } from "../model/choose-rate";
import { rateIdOf } from "../store/find-rate";
import { type RateView, ratesQuery } from "./schema";

const keySchema = z.tuple([calendarDate, currencyCode, z.enum(RateSource)]);

/** Newest first. */
export async function listRates(caller: Person, input: unknown): Promise<Page<RateView>> {
  requireOverseer(caller);
  const { cursor, limit, currency } = parseInput(ratesQuery, input);
  const rates = await sql<StoredRate>(
    `SELECT currency, date::text, source, rate, "setById" FROM rate r WHERE ($2::text IS NULL OR currency = $2)
       AND ($3::date IS NULL OR date <= $3 AND (date < $3 OR (currency, source) > ($4, $5::"RateSource")))
     ORDER BY r.date DESC, currency, source LIMIT $1`,
    [limit + 1, currency, ...(readCursor(cursor, keySchema) ?? [null, null, null])],
  );
  const directory = await loadDirectory();
  return toPage(
    rates,
    limit,
    ({ date, currency, source }) => [date, currency, source],
    ({ setById, date, ...rate }) => ({
      id: rateIdOf({ ...rate, date }),
      ...rate,
      date: rate.source === "monthly" ? date.slice(0, 7) : date,
      setBy: setById && personOf(directory, setById).name,
    }),
  );
}
