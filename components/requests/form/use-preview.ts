import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { isBlank } from "@/lib/expenses/drafts/draft-line";
import type { DraftLine } from "@/lib/expenses/drafts/schema";
import type { LineInput } from "@/lib/expenses/model/input-schema";
import type { Preview } from "@/lib/expenses/queries/view-schema";
import { currentLocale, t } from "@/lib/language";
import type { Money } from "@/lib/money/amount";
import { previewApi, useCompany } from "../../data/api";
import { toFailure } from "../../data/to-failure";
import { useDebounced } from "../../data/use-debounced";
import { toLineInputs } from "./draft-line";

export interface PreviewOf {
  kind?: string;
  requestId?: string;
  preApprovalId?: string;
}

export interface Previewed {
  /** Of the lines that can be read, which with an `obstacle` are not all. */
  preview?: Preview;
  obstacle?: string;
  isStale: boolean;
  /** By line id, the worth of each mileage, per diem or foreign line. */
  values: Map<string, Money>;
}

/** A line as the server takes it, or why it cannot yet. */
function readForPreview(line: DraftLine, number: number): { input: object } | { obstacle: string } {
  if (!(line.allowance ? line.quantity : line.amount).trim())
    return { obstacle: t("Enter an amount for expense {number} to see who will be asked.", { number }) };
  if (!line.date)
    return { obstacle: t("Choose a date for expense {number} to see who will be asked.", { number }) };
  try {
    return {
      input: {
        ...toLineInputs([line], currentLocale())[0],
        note: undefined,
        merchant: line.merchant.trim() || undefined,
      },
    };
  } catch (error) {
    return { obstacle: `${t("Expense {number}", { number })}: ${toFailure(error).detail}` };
  }
}

/** What the server would make of the lines as they stand. */
export function usePreview(lines: DraftLine[], of: PreviewOf): Previewed {
  const { currency } = useCompany();
  const read = lines.flatMap((line, index) => (isBlank(line) ? [] : readForPreview(line, index + 1)));
  const inputs = read.flatMap((line) => ("input" in line ? line.input : []));
  const typed = inputs.length > 0 ? JSON.stringify({ ...of, lines: inputs }) : null;
  const body = useDebounced(typed);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ["/requests/preview", { body }],
    async queryFn({ signal }) {
      const sent: { lines: LineInput[] } = JSON.parse(body ?? "");
      return { sent: sent.lines, preview: await previewApi("/requests/preview", sent, { signal }) };
    },
    enabled: body !== null,
    placeholderData: keepPreviousData,
  });

  const current = typed !== null && !error ? data : undefined;
  const values = (current?.sent ?? []).flatMap(
    ({ id = "", allowance, currency: own }, index): [string, Money][] => {
      const { converted, amount } = current?.preview.values[index] ?? {};
      const value = allowance ? (converted ?? amount) : own !== currency && converted;
      return value ? [[id, value]] : [];
    },
  );
  const obstacle =
    read.find((line) => "obstacle" in line)?.obstacle ??
    (typed === null
      ? t("Enter an amount to see who will be asked.")
      : error
        ? toFailure(error).detail
        : data
          ? undefined
          : t("Checking…"));
  return {
    preview: current?.preview,
    obstacle,
    isStale: isPlaceholderData || body !== typed,
    values: new Map(values),
  };
}
