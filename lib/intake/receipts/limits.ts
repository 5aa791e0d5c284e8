export const MAX_RECEIPT_BYTES = 20 * 1024 * 1024;

/** A file grows by a third in a mail, which may hold several. */
export const MAX_MAIL_BYTES = 2 * MAX_RECEIPT_BYTES;

/** Room for a 200-megapixel phone photo, which is shrunk while it is decoded. */
export const MAX_IMAGE_PIXELS = 210_000_000;

/** A HEIC photo is decoded whole, at four bytes a pixel. Phones write 48 to 64 megapixels. */
export const MAX_HEIC_PIXELS = 65_000_000;

export const MAX_PDF_PAGES = 200;

export const MAX_PREVIEW_PAGES = 10;

/** Real e-invoices nest about 10 deep, and take about 50 elements for each item. */
export const MAX_XML_DEPTH = 64;
export const MAX_XML_ELEMENTS = 500_000;

export const RECEIPT_MEDIA_TYPES = [
  "image/jpeg",
  "image/png",
  "image/webp",
  "image/heic",
  "application/pdf",
  "message/rfc822",
  "application/xml",
] as const;

export type ReceiptMediaType = (typeof RECEIPT_MEDIA_TYPES)[number];
