import { posix } from "node:path";
import { isDateFormat } from "numfmt";
import { t } from "@/lib/language";
import { Problem } from "@/lib/platform/problem";
import type { Archive } from "./open-archive";
import { walkMarkup } from "./walk-markup";

/** What is needed to make sense of a workbook's cells. */
export interface WorkbookParts {
  visibleSheets: { name: string; path: string }[];
  strings: string[];
  /** By style number. */
  showsDate: boolean[];
  countsFrom1904: boolean;
}

interface Relationship {
  id: string;
  type: string;
  path: string;
}

/** Each is known by a part that only it has. */
const OTHER_WORKBOOKS: [name: string, part: string][] = [
  ["OpenDocument", "META-INF/manifest.xml"],
  ["Numbers", "Index/Document.iwa"],
  ["XLSB", "xl/workbook.bin"],
];

const BUILT_IN_DATE_FORMAT = /^(1[4-7]|22|2[7-9]|3[016]|5[0-8])$/;

async function readRelationships(archive: Archive, part: string): Promise<Relationship[]> {
  const { dir, base } = posix.parse(part);
  const relationships: Relationship[] = [];
  await walkMarkup(archive.read(posix.join(dir, "_rels", `${base}.rels`)), {
    open(_name, { Id: id, Type: type = "", Target: target }) {
      if (!id || !target) return;
      relationships.push({ id, type: posix.basename(type), path: posix.resolve("/", dir, target).slice(1) });
    },
  });
  return relationships;
}

function pathOf(relationships: Relationship[], wanted: string): string {
  return relationships.find(({ type }) => type === wanted)?.path ?? "";
}

async function readStrings(part: AsyncIterable<string>): Promise<string[]> {
  const strings: string[] = [];
  let inPronunciation = false;
  await walkMarkup(part, {
    open(name) {
      if (name === "si") strings.push("");
      if (name === "rPh") inPronunciation = true;
    },
    text(text, within) {
      if (within === "t" && !inPronunciation) strings[strings.length - 1] += text;
    },
    close(name) {
      if (name === "rPh") inPronunciation = false;
    },
  });
  return strings;
}

async function readDateStyles(part: AsyncIterable<string>): Promise<boolean[]> {
  const customFormats = new Map<string, boolean>();
  const showsDate: boolean[] = [];
  let inCellStyles = false;
  await walkMarkup(part, {
    open(name, { numFmtId = "0", formatCode = "" }) {
      if (name === "numFmt") customFormats.set(numFmtId, isDateFormat(formatCode));
      if (name === "cellXfs") inCellStyles = true;
      if (name === "xf" && inCellStyles) {
        showsDate.push(customFormats.get(numFmtId) ?? BUILT_IN_DATE_FORMAT.test(numFmtId));
      }
    },
    close(name) {
      if (name === "cellXfs") inCellStyles = false;
    },
  });
  return showsDate;
}

export async function readWorkbookParts(archive: Archive): Promise<WorkbookParts> {
  const workbook = pathOf(await readRelationships(archive, ""), "officeDocument");
  const [format] = OTHER_WORKBOOKS.find(([, part]) => archive.paths.includes(part)) ?? [];
  if (format)
    throw new Problem(
      "invalid",
      t("The file is in the {format} format. Save it as XLSX or CSV.", { format }),
    );
  if (!/workbook[^/]*\.xml$/i.test(workbook)) {
    throw new Problem("invalid", t("The file is a zip archive, but not an XLSX workbook. Use CSV or XLSX."));
  }
  const relationships = await readRelationships(archive, workbook);
  const paths = new Map(relationships.map(({ id, path }) => [id, path]));
  const visibleSheets: WorkbookParts["visibleSheets"] = [];
  let countsFrom1904 = false;
  await walkMarkup(archive.read(workbook), {
    open(element, { name = "", state = "visible", date1904, ...attributes }) {
      if (date1904 === "1" || date1904 === "true") countsFrom1904 = true;
      if (element !== "sheet" || state !== "visible") return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1] ?? "";
      const path = paths.get(id);
      // Each part is read once, however many sheets claim it.
      if (path && paths.delete(id)) visibleSheets.push({ name, path });
    },
  });
  return {
    visibleSheets,
    countsFrom1904,
    strings: await readStrings(archive.read(pathOf(relationships, "sharedStrings"))),
    showsDate: await readDateStyles(archive.read(pathOf(relationships, "styles"))),
  };
}
