import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { StatementSummary } from "@/lib/expenses/cards/schema";
import { allOf, type Phrase, phrase, say, t } from "@/lib/language";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

const OPTION_NAMES: Record<string, Phrase> = {
  columns: phrase("the columns"),
  dateOrder: phrase("the order of dates"),
  decimalMark: phrase("the decimal mark"),
  amountUnit: phrase("amounts with no decimals"),
  spendIs: phrase("the sign of spending"),
  currency: phrase("the currency"),
  fees: phrase("the fees"),
  marks: phrase("the marked rows"),
};

type ReadingNotesProps = Pick<StatementSummary, "assumedCurrency" | "balanceCheck" | "remembered"> & {
  onForget(): void;
};

/** What the reading rests on: earlier answers, an assumed currency, and the file's own balances. */
export function ReadingNotes({
  assumedCurrency,
  balanceCheck,
  remembered,
  onForget,
}: ReadingNotesProps): ReactNode {
  const names = remembered.flatMap((option) => OPTION_NAMES[option] ?? []).map((name) => say(name));
  return (
    <>
      {names.length > 0 && (
        <Notice>
          <div className="flex flex-wrap items-start justify-between gap-2">
            {t("Your answers for an earlier file like this were used for {options}.", {
              options: allOf(names),
            })}
            <Button onClick={onForget}>{t("Ask me again")}</Button>
          </div>
        </Notice>
      )}
      {assumedCurrency && !remembered.includes("currency") && (
        <Notice tone="warn">
          {t(
            "The file does not name its currency, so {currency} is assumed. If that is wrong, choose another under “Change how the file is read”.",
            { currency: assumedCurrency },
          )}
        </Notice>
      )}
      {balanceCheck?.agrees && (
        <p className="flex gap-2 text-soft">
          <CircleCheck className="mt-0.5 size-4 shrink-0 text-good" /> {balanceCheck.message}
        </p>
      )}
      {balanceCheck?.agrees === false && <Notice tone="warn">{balanceCheck.message}</Notice>}
    </>
  );
}
