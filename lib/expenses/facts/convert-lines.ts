import { t } from "@/lib/language";
import { MAX_MINOR_UNITS } from "@/lib/money/amount";
import { convert } from "@/lib/money/arithmetic";
import { currencyOf } from "@/lib/money/currencies";
import type { CompanySettings } from "@/lib/org/company/directory";
import { extended } from "@/lib/platform/extended";
import { invalidField } from "@/lib/platform/problem";
import { businessOf, type Line, lacksRate } from "../graph/state";
import { chooseRate, type StoredRate } from "../model/choose-rate";
import type { ProposedLine } from "../model/record";
import { type RateKey, rateIdOf, selectRatesNear } from "../store/find-rate";

type Priced = Pick<Line, "currency" | "date" | "rate">;

/** A way to find the rate of any of these lines that lacks one, as if the rate `without` did not exist. */
export async function ratesFor(
  lines: Priced[],
  without?: RateKey,
): Promise<(line: Priced) => StoredRate | undefined> {
  const wanted = lines.filter(lacksRate);
  if (wanted.length === 0) return () => undefined;
  const rates = await selectRatesNear(wanted);
  return ({ currency, date }) =>
    chooseRate(
      rates.filter(
        (rate) => rate.currency === currency && !(without && rateIdOf(rate) === rateIdOf(without)),
      ),
      date,
    );
}

/** Freezes a rate on each line that has none yet, where one exists, and works out the converted amounts. */
export async function convertLines(
  directory: CompanySettings,
  lines: ProposedLine[],
  without?: RateKey,
): Promise<Omit<Line, "covered">[]> {
  const rateOf = await ratesFor(lines, without);
  return lines.map((line, index) => {
    const found = lacksRate(line) && rateOf(line);
    const rated = found ? { ...line, rate: found.rate, rateSetBy: found.setById } : line;
    const converted = rated.rate
      ? convert(businessOf(line), currencyOf(line.currency), rated.rate, directory.currency)
      : 0;
    if (Math.abs(converted) > MAX_MINOR_UNITS) {
      throw invalidField(
        `lines.${index}.amount`,
        t("At {rate}, the amount at {merchant} is too large.", {
          rate: rated.rate ?? "",
          merchant: line.merchant,
        }),
      );
    }
    return extended(rated, { converted });
  });
}
