import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import { MAX_FILE_BYTES, tooManyBytes } from "./limits";
import { type Archive, openArchive } from "./open-archive";

export type OpenedFile = { text: string } | { archive: Archive };

const OFFICE_CONTAINER = Buffer.from("d0cf11e0a1b11ae1", "hex");

// What banks and spreadsheet programs write. A longer list makes short files easier to mistake.
const ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "cp932", "gb18030", "cp949"].concat(
  [1250, 1251, 1252, 1258].map((page) => `windows-${page}`),
);

function refuse(what: string, advice = t("Use a CSV or XLSX export instead.")): Problem {
  return new Problem("invalid", t("The file is {what}. {advice}", { what, advice }));
}

/** UTF-16 with no byte order mark can be valid UTF-8, and so can a PDF or an SVG. */
function isPlainUtf8(buffer: Buffer): boolean {
  const start = buffer.toString("latin1", 0, 4096);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells other files from text
  return isUtf8(buffer) && !buffer.includes(0) && !/[\0-\x08\x0e-\x1f]|%PDF-|<svg/.test(start);
}

/** The detector keeps 30 MB once it is loaded, and most files do not need it. */
async function detectEncoding(buffer: Buffer): Promise<string> {
  const { chardet } = await import("jschardet");
  const { encoding, mimeType } = chardet.detect(buffer, {
    includeEncodings: ENCODINGS,
    maxBytes: MAX_FILE_BYTES,
  });
  if (mimeType === "application/pdf") throw refuse(t("a PDF"));
  if (mimeType?.startsWith("image/")) throw refuse(t("an image"));
  if (!encoding || !iconv.encodingExists(encoding))
    throw refuse(t("damaged, or neither text nor a workbook"));
  return encoding;
}

/** Judges a file by its content, since a name or a declared type can be wrong. */
export async function openFile(bytes: Uint8Array): Promise<OpenedFile> {
  if (bytes.length > MAX_FILE_BYTES) throw tooManyBytes(MAX_FILE_BYTES);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.subarray(0, OFFICE_CONTAINER.length).equals(OFFICE_CONTAINER)) {
    throw buffer.includes("EncryptedPackage", 0, "utf16le")
      ? refuse(t("encrypted"), t("Save a copy with no password."))
      : refuse(t("in an old Office format, such as .xls"), t("Save it as XLSX or CSV."));
  }
  if (["PK\x03\x04", "PK\x05\x06"].includes(buffer.toString("latin1", 0, 4))) {
    return { archive: await openArchive(buffer) };
  }

  const text = iconv.decode(buffer, isPlainUtf8(buffer) ? "utf-8" : await detectEncoding(buffer));
  if (text.trim() === "") throw new Problem("invalid", t("The file is empty."));
  return { text };
}
