import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import type { ReceiptMediaType } from "../limits";
import type { TextBox } from "../text/text-box";

export interface Size {
  width: number;
  height: number;
}

/** Upright RGB pixels. */
export interface Picture extends Size {
  data: Uint8Array;
}

/** The factor by which a page of this size should be scaled. Photos are never enlarged. */
export type ChooseScale = (page: Size) => number;

/** A part of a page, in fractions of its upright picture. */
export interface Area extends Size {
  left: number;
  top: number;
}

export interface ReceiptFile {
  mediaType: ReceiptMediaType;
  pageCount: number;
  render(pageIndex: number, chooseScale: ChooseScale): Promise<Picture>;
  embeddedText?(pageIndex: number): TextBox[];
  findText?(pageIndex: number, texts: string[]): Area[];
  attachedXml?(): Iterable<Uint8Array>;
  close?(): void;
}

export function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

export function damaged(format: string): Problem {
  return new Problem(
    "invalid",
    t("This {format} is damaged or incomplete. Save or scan it again.", { format }),
  );
}

export function requirePixelsWithin(limit: number, { width, height }: Size): void {
  if (width * height <= limit) return;
  throw new Problem(
    "too_large",
    t("This image has {size} megapixels. The most is {limit}.", {
      size: Math.ceil((width * height) / 1e6),
      limit: limit / 1e6,
    }),
  );
}
