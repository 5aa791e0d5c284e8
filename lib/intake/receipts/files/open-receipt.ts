import { fileTypeFromBuffer } from "file-type";
import sharp from "sharp";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { isMail } from "../../mail/is-mail";
import { openInvoice } from "../invoices/open-invoice";
import { notAnInvoice, seemsInvoice } from "../invoices/read-invoice";
import { MAX_IMAGE_PIXELS, type ReceiptMediaType } from "../limits";
import { openHeic } from "./open-heic";
import { openMail } from "./open-mail";
import { openPdf } from "./open-pdf";
import { damaged, type ReceiptFile, requirePixelsWithin } from "./receipt-file";
import { toPicture } from "./to-picture";

async function openImage(bytes: Uint8Array, mediaType: ReceiptMediaType): Promise<ReceiptFile> {
  const refuse = (): never => {
    throw damaged(t("image"));
  };
  // Phones write JPEGs with harmless flaws, so a mere warning is let through.
  const image = sharp(bytes, { autoOrient: true, failOn: "error", limitInputPixels: false });
  const { autoOrient: size } = await image.metadata().catch(refuse);
  requirePixelsWithin(MAX_IMAGE_PIXELS, size);
  return {
    mediaType,
    pageCount: 1,
    render: (_pageIndex, chooseScale) => toPicture(image.clone(), size, chooseScale(size)).catch(refuse),
  };
}

/** Some billing systems put blank lines before the header, and PDF viewers accept that. */
function hasLatePdfHeader(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, 1024)).includes("%PDF-");
}

export async function openReceipt(bytes: Uint8Array): Promise<ReceiptFile> {
  if (isMail(bytes)) return openMail(bytes);
  if (seemsInvoice(bytes)) return openInvoice(bytes);
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  switch (type?.mime) {
    case "image/jpeg":
    case "image/png":
    case "image/webp":
      return openImage(bytes, type.mime);
    case "image/apng":
      return openImage(bytes, "image/png");
    case "image/heic":
    case "image/heic-sequence":
    case "image/heif":
    case "image/heif-sequence":
      return openHeic(bytes);
    case "application/pdf":
      return openPdf(bytes);
    case "application/xml":
      throw notAnInvoice();
  }
  if (!type && hasLatePdfHeader(bytes)) return openPdf(bytes);
  const cause = type
    ? t("{type} files are not supported.", { type: type.ext.toUpperCase() })
    : t("This type of file is not supported.");
  throw new Problem(
    "invalid",
    `${cause} ${t("Use a JPEG, PNG, WebP, HEIC, PDF, e-invoice or saved email.")}`,
  );
}
