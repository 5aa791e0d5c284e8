import sharp from "sharp";
import { t } from "@/lib/language/translate";
import { MAX_IMAGE_PIXELS, type ReceiptMediaType } from "../limits";
import { damaged, type ReceiptFile, requirePixelsWithin } from "./receipt-file";
import { toPicture } from "./to-picture";

export async function openImage(bytes: Uint8Array, mediaType: ReceiptMediaType): Promise<ReceiptFile> {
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
