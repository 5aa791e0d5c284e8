import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { findTable } from "@/lib/intake/tables/find-table";
import { openFile } from "@/lib/intake/tables/open-file";
import { readSheets } from "@/lib/intake/tables/read-sheets";

const read = async (content: string | Uint8Array) => readSheets(await openFile(Buffer.from(content)));
const cellsOf = async (content: string | Uint8Array) =>
  (await read(content))[0].rows.map(({ cells }) => cells);
const clues = {
  meaningOf: (words: string) => (["date", "amount"].includes(words) ? words : undefined),
  isData: (cell: unknown) => /^\d/.test(String(cell)),
};

function workbook(rows: string, properties = "", strings = "") {
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="http://example.com/${type}" Target="${target}"/>`;
  const parts = {
    "_rels/.rels": `<Relationships>${link("1", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${link("1", "worksheet", "old.xml")}
      ${link("2", "worksheet", "/xl/new.xml")}${link("3", "styles", "styles.xml")}
      ${link("4", "sharedStrings", "strings.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook><workbookPr ${properties}/><sheet name="Old" state="hidden" r:id="1"/>
      <sheet name="New" r:id="2"/></workbook>`,
    "xl/styles.xml": `<styleSheet><numFmt numFmtId="164" formatCode="d.m.yyyy"/>
      <numFmt numFmtId="165" formatCode="0.00 &quot;USD&quot;"/>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
    "xl/strings.xml": `<sst><si><r><t>Paper </t></r><r><t>&amp; Ink</t></r><rPh><t>no</t></rPh></si>${strings}</sst>`,
    "xl/old.xml": "<worksheet><row><c><v>1</v></c></row></worksheet>",
    "xl/new.xml": `<x:worksheet>${rows}</x:worksheet>`,
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}

const longString = `<si><t>${"a".repeat(500_000)}</t></si>`;

/** Changes a field of the archive's last directory entry. */
function withEntryField(archive: Buffer, offset: number, value: number) {
  archive.writeUInt32LE(value, archive.lastIndexOf("PK\x01\x02") + offset);
  return archive;
}

describe("CSV", () => {
  test.each([
    ["utf8", false],
    ["utf8", true],
    ["utf16le", true],
    ["utf16be", true],
    ["windows-1252", false],
  ] as const)("is read as %s (byte order mark: %s)", async (encoding, addBOM) => {
    const bytes = iconv.encode("Empfänger;Betrag\r\nBäckerei Müller;4,50 €\r\n", encoding, { addBOM });
    expect(await cellsOf(bytes)).toEqual([
      ["Empfänger", "Betrag"],
      ["Bäckerei Müller", "4,50 €"],
    ]);
  });

  test("numbers rows as a spreadsheet program does", async () => {
    const [{ rows }] = await read('\na,b\r\n"two\nlines",1\r,\nlast,2');
    expect(rows.map(({ row }) => row)).toEqual([2, 3, 5]);
  });

  test("gives back any table, whatever its separator", async () => {
    const cell = fc.string({ unit: fc.constantFrom(..."ab1 ,;\"'\n") }).map((text) => `x${text}`);
    const table = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(table, fc.constantFrom(",", ";", "\t", "|"), async (data, delimiter) => {
        const rows = [["one", "two", "three"], ...data];
        expect(await cellsOf(Papa.unparse(rows, { delimiter, quotes: true }))).toEqual(rows);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe("XLSX", () => {
  test("reads the visible sheet's text, numbers, dates and saved formula values", async () => {
    const rows = `<x:row r="3"><c r="A3" t="s"><v>0</v></c><c r="C3" s="1"><v>45366.75</v></c>
      <c s="2"><v>45367</v></c><c s="3"><f>1+1.5</f><v>2.5</v></c><c t="inlineStr"><is><t>Ada</t></is></c></x:row>`;
    expect(await read(workbook(rows))).toEqual([
      { name: "New", rows: [{ row: 3, cells: ["Paper & Ink", "", "2024-03-15", "2024-03-16", 2.5, "Ada"] }] },
    ]);
  });

  test("counts days from 1904 where the workbook does", async () => {
    const bytes = workbook('<row><c s="1"><v>43904</v></c></row>', 'date1904="1"');
    expect(await cellsOf(bytes)).toEqual([["2024-03-15"]]);
  });
});

describe("the header", () => {
  test("is found below titles, and every column gets a name of its own", async () => {
    const table = findTable(await read("Report\nDate,1 March\n\nDate,Amount,Amount,\n1,2,3,4"), clues);
    expect(table.headers).toEqual(["Date", "Amount", "Amount (2)", "Column 4"]);
    expect(table.rows.map(({ row }) => row)).toEqual([5]);
  });

  test("is found by its place in an unknown language, and may be missing", async () => {
    expect(findTable(await read("Title\nx,y,z\n1,a,2"), clues).headers).toEqual(["x", "y", "z"]);
    expect(findTable(await read("1,a\n2,b"), clues).headers).toEqual(["Column 1", "Column 2"]);
  });

  test("sets aside a repeat of itself, and a row with too many cells", async () => {
    expect(findTable(await read("Date,Amount\n1,2\nDate,Amount\n1,2,50\n3,4"), clues).skipped).toEqual([
      { row: 3, reason: "It repeats the header." },
      { row: 4, reason: "It has 3 cells where the header has 2." },
    ]);
  });
});

describe("refusals", () => {
  const office = Buffer.from("d0cf11e0a1b11ae1", "hex");
  const oneCell = () => workbook("<row><c><v>1</v></c></row>");

  test.each([
    ["invalid", /empty/, () => ""],
    ["invalid", /empty/, () => ",,\n,,\n"],
    ["invalid", /PDF/, () => "%PDF-1.7\n1 0 obj"],
    ["invalid", /image/, () => Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
    ["invalid", /\.xls/, () => office],
    ["invalid", /encrypted/, () => Buffer.concat([office, Buffer.from("EncryptedPackage", "utf16le")])],
    ["invalid", /web page/, () => "<html><table></table></html>"],
    ["invalid", /not an XLSX/, () => zipSync({ "notes.txt": strToU8("hello") })],
    ["invalid", /damaged/, () => oneCell().subarray(0, 300)],
    ["invalid", /damaged/, () => withEntryField(oneCell(), 24, 10)],
    ["invalid", /row 2 is not closed/, () => 'a,b\n"one,1\ntwo,2\n'],
    ["too_large", /20 MB/, () => Buffer.alloc(20 * 1024 * 1024 + 1)],
    ["too_large", /unzipped/, () => withEntryField(oneCell(), 24, 2 ** 30)],
    ["invalid", /does not end/, () => workbook(`<row note="${"a".repeat(2_000_000)}"/>`)],
    ["too_large", /20 MB as text/, () => workbook("", "", longString.repeat(43))],
    [
      "too_large",
      /20 MB as text/,
      () => workbook('<row><c t="s"><v>1</v></c></row>'.repeat(43), "", longString),
    ],
    ["too_large", /columns/, () => "a,".repeat(201)],
    ["too_large", /columns/, () => workbook('<row r="1"><c r="XFD1"><v>1</v></c></row>')],
    ["too_large", /50,000 rows/, () => `Date,Amount\n${"1,2\n".repeat(50_001)}`],
  ])("%s: %s", async (code, cause, make) => {
    await expect(read(make()).then((sheets) => findTable(sheets, clues))).rejects.toMatchObject({
      code,
      message: expect.stringMatching(cause),
    });
  });
});
