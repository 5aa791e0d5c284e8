import clsx from "clsx";
import { Download } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import type { Mark } from "@/lib/expenses/model/receipt-schema";
import { MAX_PREVIEW_PAGES } from "@/lib/intake/receipts/limits";
import { t } from "@/lib/language";
import { useApi } from "../data/api";
import { DownloadLink } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Marks, previewAddress } from "./marks";

interface PictureProps {
  id: string;
  label: string;
  className: string;
}

function Picture({
  id,
  page = 1,
  label: alt,
  ...rest
}: PictureProps & { page?: number; onLoad?(event: SyntheticEvent<HTMLElement>): void }): ReactNode {
  // biome-ignore lint/performance/noImgElement: Next's optimiser would fetch it without the viewer's cookie
  return <img src={previewAddress(id, page)} alt={alt} loading="lazy" {...rest} />;
}

/** All of a receipt's pages, with what was read marked on them. It opens `at` one mark, if given. */
export function ReceiptViewer({ id, at, onClose }: { id: string; at?: Mark; onClose(): void }): ReactNode {
  const { fileName = t("Receipt"), pageCount = 1, reading } = useApi("/receipts/{id}", { id }).data ?? {};
  // A mark has its place only once the pictures down to its own have their height.
  const showMark = ({ currentTarget }: SyntheticEvent<HTMLElement>): void =>
    currentTarget
      .closest("dialog")
      ?.querySelector(`[data-mark=${at?.field}]`)
      ?.scrollIntoView({ block: "center" });
  const pages = Array.from({ length: Math.min(pageCount, MAX_PREVIEW_PAGES) }, (_, index) => index + 1);
  return (
    <Dialog
      wide
      title={fileName}
      description={
        pageCount > pages.length &&
        t("The first {count} of {pageCount} pages.", { count: pages.length, pageCount })
      }
      onClose={onClose}
    >
      <div className="grid justify-items-center gap-3">
        <DownloadLink href={`/api/v1/receipts/${id}/file`} icon={Download} className="justify-self-start">
          {t("Download the original")}
        </DownloadLink>
        {pages.map((page) => (
          <div key={page} className="relative max-w-full overflow-hidden rounded-lg border">
            <Picture
              id={id}
              page={page}
              label={t("Page {page}", { page })}
              className="max-w-full"
              onLoad={at && page <= at.page ? showMark : undefined}
            />
            <Marks named marks={reading?.marks.filter((mark) => mark.page === page) ?? []} />
          </div>
        ))}
      </div>
    </Dialog>
  );
}

/** A receipt's first page, which opens the whole of it. With `marks` the page is not cropped to fit. */
export function ReceiptPicture({
  id,
  label,
  className,
  marks,
}: PictureProps & { marks?: Mark[] }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        onClick={() => setOpen(true)}
        className={clsx(
          "shrink-0 cursor-zoom-in! overflow-hidden rounded-lg border border-edge bg-raised",
          className,
        )}
      >
        {marks ? (
          <span className="relative block">
            <Picture id={id} label={label} className="w-full" />
            <Marks marks={marks.filter(({ page }) => page === 1)} />
          </span>
        ) : (
          <Picture id={id} label={label} className="size-full object-cover object-top" />
        )}
      </button>
      {open && <ReceiptViewer id={id} onClose={() => setOpen(false)} />}
    </>
  );
}
