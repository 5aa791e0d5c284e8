import { t } from "@/lib/language";
import type { BalanceCheck } from "./reading";
import type { Fit } from "./running-balance";

const ROWS_NAMED = 5;

export function describeFit(fit: Fit | undefined): BalanceCheck | undefined {
  if (!fit || fit.followed + fit.gaps.length === 0) return undefined;
  const rows = fit.gaps.toSorted((one, other) => one - other).slice(0, ROWS_NAMED);
  if (rows.length === 0) {
    const message = fit.feeFactor
      ? t(
          "Checked against the running balance: the amounts agree with it once their fees are added, and no row is missing in between.",
        )
      : t(
          "Checked against the running balance: the amounts agree with it, and no row is missing in between.",
        );
    return { agrees: true, message, rows };
  }
  const message = t(
    "The running balance does not add up in {count, plural, one {# place} other {# places}}, starting at row {row}. A row may be missing from the file, or an amount may be misread.",
    { count: fit.gaps.length, row: rows[0] ?? 0 },
  );
  return { agrees: false, message, rows };
}

/** A statement that gives only its first and last balance, in thousandths, with the rows between them. */
export interface Period {
  opening: number;
  closing: number;
  sum: number;
  firstRow: number;
}

export function checkPeriods(periods: Period[]): BalanceCheck | undefined {
  if (periods.length === 0) return undefined;
  const rows = periods
    .filter(({ opening, closing, sum }) => opening + sum !== closing)
    .map(({ firstRow }) => firstRow);
  const message =
    rows.length === 0
      ? t(
          "Checked against the opening and closing balances: the amounts agree with them, and no row is missing.",
        )
      : t("The rows do not add up to the closing balance. A row may be missing from the file.");
  return { agrees: rows.length === 0, message, rows: rows.slice(0, ROWS_NAMED) };
}
