import { type Person, personOf } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { parseInput } from "@/lib/platform/input";
import { type Page, toPage } from "@/lib/platform/paging";
import { rateIdOf } from "../store/find-rate";
import { type RateView, ratesQuery } from "./schema";
import { selectRates } from "./store";

/** Newest first. */
export async function listRates(caller: Person, input: unknown): Promise<Page<RateView>> {
  requireOverseer(caller);
  const { cursor, limit, currency } = parseInput(ratesQuery, input);
  const rates = await selectRates(limit, currency, cursor);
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
