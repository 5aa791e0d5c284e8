import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Zap } from "lucide-react";
import type { ReactNode } from "react";
import type { DraftLine } from "@/lib/drafts/schema";
import { currentLocale, t } from "@/lib/language/translate";
import { toMinor } from "@/lib/money/amount";
import type { Preview } from "@/lib/requests/view-schema";
import { readApi } from "../../data/api";
import { useDebounced } from "../../data/use-debounced";
import { rich } from "../../ui/rich";
import { Amount } from "../../ui/values";
import { Findings } from "../findings";
import { RouteSteps } from "../route-steps";
import { Total } from "../total";
import { toLineInputs } from "./draft-line";

export interface PreviewOf {
  kind?: string;
  requestId?: string;
  preApprovalId?: string;
}

function usePreview(lines: DraftLine[], of: PreviewOf): Preview | undefined {
  const locale = currentLocale();
  let typed: string | null = null;
  try {
    const filled = lines.filter(({ amount, quantity, date }) => date && (amount || quantity).trim());
    const routed = toLineInputs(filled, locale).map(({ note: _, merchant, ...line }) => ({
      ...line,
      merchant: merchant.trim() || undefined,
    }));
    if (routed.length > 0) typed = JSON.stringify({ ...of, lines: routed });
  } catch {
    // An amount that is half typed has no preview. Submitting says what is wrong with it.
  }
  const body = useDebounced(typed);
  const { data } = useQuery({
    queryKey: ["/requests/preview", body],
    queryFn: ({ signal }) => readApi<Preview>("/requests/preview", { method: "POST", body, signal }),
    enabled: body !== null,
    placeholderData: keepPreviousData,
  });
  return body === null ? undefined : data;
}

/** Who would be asked if the request were sent as it stands. */
export function RoutePreview({ lines, of }: { lines: DraftLine[]; of: PreviewOf }): ReactNode {
  const preview = usePreview(lines, of);
  return (
    <section
      aria-label={t("What happens next")}
      aria-live="polite"
      className="grid grid-cols-1 gap-3 rounded-xl border bg-canvas p-4"
    >
      <h2 className="flex justify-between font-semibold">
        {t("What happens next")} {preview && <Total of={preview} />}
      </h2>
      {!preview && <p className="text-soft">{t("Enter an amount to see who will be asked.")}</p>}
      {preview && (
        <>
          <Findings findings={preview.findings} />
          {toMinor(preview.covered) > 0 && (
            <p className="text-soft">
              {rich("The pre-approval covers {amount}.", { amount: <Amount money={preview.covered} /> })}
            </p>
          )}
          {preview.missingRates.length > 0 ? (
            <p>
              {t(
                "There is no exchange rate for {currency} on that day yet. Finance will be asked for one, and then it moves on.",
                { currency: preview.missingRates[0]?.currency ?? "" },
              )}
            </p>
          ) : preview.steps.length === 0 ? (
            <p className="flex items-center gap-2 font-medium text-good">
              <Zap className="size-4" /> {t("It will be approved at once.")}
            </p>
          ) : (
            <>
              <RouteSteps steps={preview.steps} />
              <p className="text-[13px] text-soft">{preview.reasons.join(" ")}</p>
            </>
          )}
        </>
      )}
    </section>
  );
}
