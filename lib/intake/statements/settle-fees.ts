import { t } from "@/lib/language";
import { sumOf } from "@/lib/money/arithmetic";
import { quote } from "../tables/cells";
import type { Layout } from "./layout";
import type { Fees } from "./options";
import type { Settled } from "./reading";
import { fitBalance, isSound, type Movement } from "./running-balance";
import { WITH_FEES } from "./vocabulary";

/** What a fee as written may be multiplied by, to be added to the money that came in. The likelier comes first. */
export function feeFactorsOf(movements: Movement[], fees: Fees | undefined): number[] {
  const areNegative = sumOf(movements, ({ fee }) => Math.sign(fee)) < 0;
  return fees !== "added" ? [0] : areNegative ? [1, -1] : [-1, 1];
}

/** Whether a fee column is on top of the amounts. `movements` count spending as negative. */
export function settleFees(movements: Movement[], layout: Layout): Settled<Fees> {
  const example = movements.find(({ fee }) => fee);
  if (!example) return {};
  const [fit, ...others] = fitBalance(movements);
  if (
    isSound(fit) &&
    others.every((other) => other.feeFactor === fit.feeFactor || other.followed < fit.followed)
  )
    return { value: fit.feeFactor ? "added" : "included" };
  if (WITH_FEES.test(layout.amount?.words ?? "")) return { value: "included" };
  return {
    question: t("Row {row} has a fee in the column {header}. Is it already included in the amount?", {
      row: example.row,
      header: quote(layout.fee?.header),
    }),
  };
}
