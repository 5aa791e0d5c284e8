import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { strFromU8, unzipSync } from "fflate";
import readWorkbook, { readSheet } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { validateXML } from "xmllint-wasm";
import type { TableColumn } from "@/lib/intake/tables/table";
import { writeTable } from "@/lib/intake/tables/write-table";
import { writeWorkbook } from "@/lib/intake/tables/write-workbook";

const columns: TableColumn[] = [
  { header: "Who", kind: "text" },
  { header: "Total", kind: "amount" },
  { header: "Day", kind: "date" },
  { header: "Count", kind: "number" },
];
const headers = columns.map(({ header }) => header);

async function* inPages(...pages) {
  yield* pages;
}

const write = async (format, ...pages) =>
  Buffer.from(await new Response(writeTable(format, columns, inPages(...pages))).arrayBuffer());
const partsOf = (file) =>
  Object.fromEntries(Object.entries(unzipSync(file)).map(([path, bytes]) => [path, strFromU8(bytes)]));
const SHEET = "xl/worksheets/sheet1.xml";

describe("CSV", () => {
  test("has a byte order mark, CRLF and quoting", async () => {
    const file = await write(
      "csv",
      [['Đức, "D"\nB', "-12.50", "2026-03-01", "-3"]],
      [],
      [[null, "1500", null, null]],
    );
    expect(file.toString()).toBe(
      '\uFEFFWho,Total,Day,Count\r\n"Đức, ""D""\nB",-12.50,2026-03-01,-3\r\n,1500,,\r\n',
    );
    expect((await write("csv")).toString()).toBe("\uFEFFWho,Total,Day,Count\r\n");
  });

  test.each(["=1+1", "+1", "-1+1", "@SUM(A1)", "\tx", "\rx", " =1", "=1\n2"])(
    "%j stays text in any column",
    async (text) => {
      const [, row] = (await write("csv", [Array(4).fill(text)])).toString().split("\r\n");
      expect(row.replaceAll('"', "").split(",")).toEqual(Array(4).fill(`'${text}`));
    },
  );
});

describe("XLSX", () => {
  test("has numbers, dates and strings", async () => {
    const file = await write(
      "xlsx",
      [
        ["=1+1", "-12.50", "2026-03-29", "3"],
        ["007", "1500", "2024-02-29", "0.5"],
      ],
      [
        [" <Đức> & 🙂\n", "1.005", null, null],
        [null, "12345678901234567.89", "2026-02-30", "n/a"],
      ],
    );
    expect(await readSheet(file, { trim: false })).toEqual([
      headers,
      ["=1+1", -12.5, new Date("2026-03-29T00:00Z"), 3],
      ["007", 1500, new Date("2024-02-29T00:00Z"), 0.5],
      [" <Đức> & 🙂\n", 1.005, null, null],
      [null, "12345678901234567.89", "2026-02-30", "n/a"],
    ]);
  });

  test.each([
    ["amount", "1500", "#,##0"],
    ["amount", "1.50", "#,##0.00"],
    ["amount", "1.500", "#,##0.000"],
    ["any_currency", "1500", "#,##0.00##"],
  ])("formats a column of %s such as %s as %s, under a frozen header", async (kind, amount, format) => {
    const heads = [columns[0], { header: "Total", kind }];
    const parts = partsOf(await buffer(writeWorkbook(heads, inPages([["x".repeat(30), amount]]))));
    const styles = parts["xl/styles.xml"];
    const style = styles.split("<cellXfs")[1].match(/<xf [^>]+>/g)[parts[SHEET].match(/r="B2" s="(\d+)"/)[1]];
    const [, id] = style.match(/numFmtId="(\d+)"/);
    const BUILT_IN = { 3: "#,##0", 4: "#,##0.00" };
    expect(BUILT_IN[id] ?? styles.match(`numFmtId="${id}" formatCode="(.*?)"`)[1]).toBe(format);
    expect(parts[SHEET]).toMatch(/<pane ySplit="1"[^>]+state="frozen"/);
    expect(parts[SHEET]).toContain('<col min="1" max="1" width="33"');
  });

  test("stays well-formed whatever the text, and within Excel's cell size", async () => {
    const file = await write("xlsx", [["a\0\v\uFFFF_x0041_\ud800]]>"], ["y".repeat(40_000)]]);
    const parts = partsOf(file);
    const xml = Object.values(parts).map((contents, index) => ({ fileName: `${index}.xml`, contents }));
    expect(await validateXML({ xml, normalization: "format" })).toMatchObject({ valid: true, errors: [] });
    expect(parts[SHEET]).toContain(">a_x0000__x000B__xFFFF__x005F_x0041_\uFFFD]]&gt;<");
    expect((await readSheet(file))[2][0]).toHaveLength(32_767);
  });

  test("has only a header when there are no rows, however many columns", async () => {
    const wide = Array.from({ length: 60 }, (_, index) => ({ header: `C${index}`, kind: "text" as const }));
    expect(await readSheet(await buffer(writeWorkbook(wide, inPages([]))))).toEqual([
      wide.map(({ header }) => header),
    ]);
  });

  test("goes on in a new sheet when one is full, and leaves none empty", async () => {
    const rows = [..."abcdef"].map((name) => [name, null, null, null]);
    const file = await buffer(writeWorkbook(columns, inPages(rows.slice(0, 1), rows.slice(1), []), 3));
    expect((await readWorkbook(file)).map(({ data }) => data)).toEqual(
      [0, 2, 4].map((start) => [headers, ...rows.slice(start, start + 2)]),
    );
  });
});

describe.each(["csv", "xlsx"] as const)("a %s stream", (format) => {
  const page = () => Array.from({ length: 500 }, () => [randomBytes(100).toString("hex")]);

  test("takes pages only as it is read, and ends them when cancelled", async () => {
    let taken = 0;
    let hasEnded = false;
    async function* endless() {
      try {
        for (;;) {
          taken++;
          yield page();
        }
      } finally {
        hasEnded = true;
      }
    }
    const reader = writeTable(format, columns, endless()).getReader();
    while (taken < 2) await reader.read();
    await sleep(200);
    // The compressor holds a little.
    expect(taken).toBeLessThanOrEqual(format === "csv" ? 2 : 5);
    const pending = reader.read();
    await reader.cancel();
    expect([hasEnded, (await pending).done]).toEqual([true, true]);
  });

  test("fails when its pages do", async () => {
    async function* failing() {
      yield page();
      throw new Error("The database went away.");
    }
    await expect(new Response(writeTable(format, columns, failing())).arrayBuffer()).rejects.toThrow(
      "went away",
    );
  });
});
