import iconv from "iconv-lite";
import { chardet } from "jschardet";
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

  const { encoding, mimeType } = chardet.detect(buffer, {
    includeEncodings: ENCODINGS,
    maxBytes: MAX_FILE_BYTES,
  });
  if (mimeType === "application/pdf") throw refuse(t("a PDF"));
  if (mimeType?.startsWith("image/")) throw refuse(t("an image"));
  if (!encoding || !iconv.encodingExists(encoding))
    throw refuse(t("damaged, or neither text nor a workbook"));
  const text = iconv.decode(buffer, encoding);
  if (text.trim() === "") throw new Problem("invalid", t("The file is empty."));
  return { text };
}
