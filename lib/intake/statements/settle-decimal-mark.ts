import { t } from "@/lib/language";
import { currencyOf } from "@/lib/money/currencies";
import { quote } from "../tables/cells";
import { currencyOfEntry } from "./finish-rows";
import type { Layout } from "./layout";
import type { DecimalMark } from "./options";
import { readAmount, type WrittenAmount } from "./read-amount";
import type { Entry } from "./read-entry";
import type { Settled } from "./reading";

function ask(message: string): Settled<DecimalMark> {
  return { question: t("The decimal mark is ambiguous: {message}", { message }) };
}

/** An amount that is a number only with the given mark. */
function proofOf(mark: DecimalMark, amounts: WrittenAmount[]): WrittenAmount | undefined {
  return amounts.find(({ size }) => size[mark] && !size[mark === "." ? "," : "."]);
}

export function settleDecimalMark(entries: Entry[], layout: Layout, currency: string): Settled<DecimalMark> {
  const amounts = entries.map(({ amount }) => amount);
  const [point, comma] = [proofOf(".", amounts), proofOf(",", amounts)];
  if (point && comma) {
    const cells = { point: quote(point.cell), comma: quote(comma.cell) };
    return ask(t("{point} has a decimal point, but {comma} has a decimal comma.", cells));
  }
  if (point || comma) return { value: point ? "." : "," };
  const doubtful = amounts.find(({ size }) => size["."] !== size[","]);
  if (!doubtful) return {};

  const balances = layout.balance?.sample.flatMap((cell) => readAmount(cell) ?? []) ?? [];
  const [proven, ...contrary] = ([".", ","] as const).filter((mark) => proofOf(mark, balances));
  if (proven && contrary.length === 0) return { value: proven };
  const hasDecimals = entries.some(
    (entry) => currencyOf(currencyOfEntry(entry, currency) ?? currency).digits > 0,
  );
  // In a currency with no decimals, such as the dong, 150.000 can only be grouped.
  if (!hasDecimals) return { value: String(doubtful.cell).includes(".") ? "," : "." };
  return ask(
    t("in {cell}, the separator could mark decimals or group thousands.", { cell: quote(doubtful.cell) }),
  );
}
