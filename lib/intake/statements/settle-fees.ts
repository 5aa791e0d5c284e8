import { t } from "@/lib/language";
import { quote } from "../tables/cells";
import type { Layout } from "./choose-columns";
import type { Fees } from "./options";
import type { Settled } from "./reading";
import { type Fit, fitBalance, isSound, type Movement } from "./running-balance";
import { WITH_FEES } from "./vocabulary";

export interface SettledFees extends Settled<Fees> {
  /** The fee as written, times this, is added to the money that came in. */
  factor: number;
  fit?: Fit;
  /** Neither the options nor the file said, so the value is a fallback. */
  isOpen: boolean;
}

/** Whether a fee column is on top of the amounts. `movements` count spending as negative. */
export function settleFees(
  movements: Movement[],
  layout: Layout,
  given: Fees | undefined,
  fallback: Fees | undefined,
): SettledFees {
  const charged = movements.filter(({ fee }) => fee);
  const cost = charged.filter(({ fee }) => fee < 0).length * 2 > charged.length ? 1 : -1;
  const factors = { included: [0], added: [cost, -cost] };
  const tried = given ? factors[given] : fallback === "added" ? [...factors.added, 0] : [0, ...factors.added];
  const fits = layout.balance ? fitBalance(movements, tried) : [];
  const [fit] = fits;
  const [example] = charged;
  if (!example) return { value: given, factor: 0, fit, isOpen: false };

  const isProven =
    isSound(fit) && fits.every((other) => other.feeFactor === fit.feeFactor || other.followed < fit.followed);
  const isStated = WITH_FEES.test(layout.amount?.words ?? "");
  const factor = isProven ? fit.feeFactor : (tried[0] ?? 0);
  const isOpen = !given && !isProven && !isStated;
  const message = t("Row {row} has a fee in the column {header}. Is it already included in the amount?", {
    row: example.row,
    header: quote(layout.fee?.header),
  });
  return {
    value: factor ? "added" : "included",
    factor,
    fit: fits.find(({ feeFactor }) => feeFactor === factor),
    isOpen,
    question: isOpen && !fallback ? { option: "fees", message } : undefined,
  };
}
