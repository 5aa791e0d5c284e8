import clsx from "clsx";
import { type ReactNode, useState } from "react";
import type { Mark } from "@/lib/expenses/model/receipt-schema";
import { MAX_PREVIEW_PAGES } from "@/lib/intake/receipts/limits";
import { currentLocale, formatDecimal, type Phrase, phrase, say, t } from "@/lib/language";
import { useApi } from "../data/api";
import { previewAddress } from "./marks";
import { ReceiptViewer } from "./receipt-picture";

const SHOWN = ["merchant", "total", "date", "tax"] as const;
const LABELS: Partial<Record<Mark["field"], Phrase>> = {
  merchant: phrase("Merchant as printed"),
  total: phrase("Total as printed"),
  date: phrase("Date as printed"),
  tax: phrase("Tax as printed"),
};

/** The part of a page around a mark. */
function Cutting({ id, mark }: { id: string; mark: Mark }): ReactNode {
  const [size, setSize] = useState<{ width: number; height: number }>();
  const address = previewAddress(id, mark.page);
  const { width: across = 0, height: down = 0 } = size ?? {};
  const [x, y, width, height] = [
    mark.left * across,
    mark.top * down,
    mark.width * across,
    mark.height * down,
  ];
  const margin = Math.min(width, height) / 3;
  return (
    <span className="block h-10 overflow-hidden rounded-lg border border-edge bg-[#fff]">
      {/* biome-ignore lint/performance/noImgElement: it only tells the picture's size */}
      <img
        hidden
        alt=""
        src={address}
        onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
          setSize({ width: naturalWidth, height: naturalHeight })
        }
      />
      {size && (
        <svg
          aria-hidden
          className="size-full"
          viewBox={`${x - margin} ${y - margin} ${width + 2 * margin} ${height + 2 * margin}`}
        >
          <image href={address} {...size} />
          <rect
            x={x - margin / 2}
            y={y - margin / 2}
            width={width + margin}
            height={height + margin}
            fill="#ffd60a33"
          />
        </svg>
      )}
    </span>
  );
}

/** Each value as the receipt prints it, to be checked against the form at a glance. */
export function ReadValues({ id }: { id: string }): ReactNode {
  const [opened, setOpened] = useState<Mark>();
  const { marks = [], taxRates = [] } = useApi("/receipts/{id}", { id }).data?.reading ?? {};
  const shown = SHOWN.flatMap(
    (name) => marks.find(({ field, page }) => field === name && page <= MAX_PREVIEW_PAGES) ?? [],
  );
  if (shown.length === 0) return null;
  const locale = currentLocale();
  const rates = taxRates.map(({ rate, amount }) =>
    t("{amount} at {rate}%", { amount: formatDecimal(amount, locale), rate: formatDecimal(rate, locale) }),
  );
  return (
    <div className="grid grid-cols-3 gap-2 border-b pb-3 text-soft text-xs sm:grid-cols-5">
      {shown.map((mark) => (
        <button
          key={mark.field}
          type="button"
          onClick={() => setOpened(mark)}
          className={clsx(
            "grid min-w-0 cursor-zoom-in! grid-cols-1 gap-1 text-left",
            mark.field === "merchant" && "col-span-3 sm:col-span-2",
          )}
        >
          {say(LABELS[mark.field] ?? "")}
          <Cutting id={id} mark={mark} />
        </button>
      ))}
      {rates.length > 1 && (
        <p className="col-span-full">{t("Tax on the receipt: {rates}", { rates: rates.join(" · ") })}</p>
      )}
      {opened && <ReceiptViewer id={id} at={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
