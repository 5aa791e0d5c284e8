import { t } from "@/lib/language/translate";
import { quote } from "../tables/cells";
import type { DecimalMark } from "./options";
import type { WrittenAmount } from "./read-amount";
import type { Settled } from "./reading";

function ask(message: string): Settled<DecimalMark> {
  return {
    question: { option: "decimalMark", message: t("The decimal mark is ambiguous: {message}", { message }) },
  };
}

/** An amount that is a number only with the given mark. */
function proofOf(mark: DecimalMark, amounts: WrittenAmount[]): WrittenAmount | undefined {
  return amounts.find(({ size }) => size[mark] && !size[mark === "." ? "," : "."]);
}

export function settleDecimalMark(
  amounts: WrittenAmount[],
  { balances, hasDecimals }: { balances: WrittenAmount[]; hasDecimals: boolean },
): Settled<DecimalMark> {
  const [point, comma] = [proofOf(".", amounts), proofOf(",", amounts)];
  if (point && comma) {
    return ask(
      t("{point} has a decimal point, but {comma} has a decimal comma.", {
        point: quote(point.cell),
        comma: quote(comma.cell),
      }),
    );
  }
  if (point || comma) return { value: point ? "." : "," };
  const doubtful = amounts.find(({ size }) => size["."] !== size[","]);
  if (!doubtful) return {};

  const [proven, ...contrary] = ([".", ","] as const).filter((mark) => proofOf(mark, balances));
  if (proven && contrary.length === 0) return { value: proven };
  // In a currency with no decimals, such as the dong, 150.000 can only be grouped.
  if (!hasDecimals) return { value: String(doubtful.cell).includes(".") ? "," : "." };
  return ask(
    t("in {cell}, the separator could mark decimals or group thousands.", { cell: quote(doubtful.cell) }),
  );
}
