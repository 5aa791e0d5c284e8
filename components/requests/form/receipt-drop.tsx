import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { TakePhotoButton } from "../../receipts/take-photo-button";
import { RECEIPT_TYPES } from "../../receipts/upload-receipt";
import { DropZone } from "../../ui/drop-zone";
import { FileButton } from "../../ui/file-button";

interface ReceiptDropProps {
  hint: string;
  /** A phone shows the hint too. It otherwise has room only for the buttons. */
  alwaysHints?: boolean;
  onFiles(files: File[]): void;
}

export function ReceiptDrop({ hint, alwaysHints, onFiles }: ReceiptDropProps): ReactNode {
  return (
    <DropZone onFiles={onFiles} className="max-sm:border-0 max-sm:bg-transparent max-sm:p-0">
      <div className={alwaysHints ? "max-sm:order-1" : "max-sm:hidden"}>
        <p className="font-medium max-md:hidden">
          {t("Drop or paste receipts, and they fill themselves in")}
        </p>
        <p className="text-[13px] text-soft">{hint}</p>
      </div>
      <div className="flex gap-2 max-sm:w-full max-sm:*:flex-1">
        <TakePhotoButton className="md:hidden" onFiles={onFiles} />
        <FileButton
          multiple
          icon={Upload}
          label={t("Choose files")}
          accept={RECEIPT_TYPES}
          onFiles={onFiles}
        />
      </div>
    </DropZone>
  );
}
