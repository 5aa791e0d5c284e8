export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

const NUMBER_FORMATS = ["yyyy\\-mm\\-dd", "#,##0", "#,##0.0", "#,##0.00", "#,##0.000", "#,##0.0000"];
/** Lower ids belong to Excel's built-in formats. */
const FIRST_FORMAT_ID = 164;

/** Positions in `cellXfs` below: plain, bold, and then one for each number format. */
export const STYLES = { plain: 0, header: 1, date: 2, amountByDecimals: [3, 4, 5, 6, 7] };

export function worksheetPath(sheetNumber: number): string {
  return `xl/worksheets/sheet${sheetNumber}.xml`;
}

/** Every part of a workbook but its sheets, by path. */
export function writeWorkbookParts(sheetCount: number): [path: string, xml: string][] {
  const numbers = Array.from({ length: sheetCount }, (_, index) => index + 1);
  const sheets = numbers.map((n) => `<sheet name="Sheet${n}" sheetId="${n}" r:id="rId${n}"/>`);
  const workbook =
    `${XML_DECLARATION}<workbook xmlns="${SPREADSHEET_NAMESPACE}" xmlns:r="${RELATIONSHIPS}">` +
    `<bookViews><workbookView/></bookViews><sheets>${sheets.join("")}</sheets></workbook>`;
  const links = [
    ...numbers.map((n) => ({ type: "worksheet", target: `worksheets/sheet${n}.xml` })),
    { type: "styles", target: "styles.xml" },
  ];
  return [
    ["[Content_Types].xml", writeContentTypes(numbers)],
    ["_rels/.rels", writeRelationships([{ type: "officeDocument", target: "xl/workbook.xml" }])],
    ["xl/workbook.xml", workbook],
    ["xl/_rels/workbook.xml.rels", writeRelationships(links)],
    ["xl/styles.xml", writeStyles()],
  ];
}

function writeContentTypes(sheetNumbers: number[]): string {
  const override = (path: string, type: string): string =>
    `<Override PartName="/${path}" ContentType="${MEDIA_TYPE}.${type}+xml"/>`;
  return [
    `${XML_DECLARATION}<Types xmlns="${PACKAGE}/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    override("xl/workbook.xml", "sheet.main"),
    override("xl/styles.xml", "styles"),
    ...sheetNumbers.map((n) => override(worksheetPath(n), "worksheet")),
    "</Types>",
  ].join("");
}

function writeRelationships(links: { type: string; target: string }[]): string {
  const items = links.map(
    ({ type, target }, index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `${XML_DECLARATION}<Relationships xmlns="${PACKAGE}/relationships">${items.join("")}</Relationships>`;
}

function writeStyles(): string {
  const list = (tag: string, items: string[]): string =>
    `<${tag} count="${items.length}">${items.join("")}</${tag}>`;
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const fill = (pattern: string): string => `<fill><patternFill patternType="${pattern}"/></fill>`;
  const style = (formatId: number, fontId: number): string =>
    `<xf numFmtId="${formatId}" fontId="${fontId}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  const formats = NUMBER_FORMATS.map((code, index) => ({ code, id: FIRST_FORMAT_ID + index }));
  return [
    `${XML_DECLARATION}<styleSheet xmlns="${SPREADSHEET_NAMESPACE}">`,
    list(
      "numFmts",
      formats.map(({ id, code }) => `<numFmt numFmtId="${id}" formatCode="${code}"/>`),
    ),
    list("fonts", [font(""), font("<b/>")]),
    // Excel expects these two fills, whether or not they are used.
    list("fills", [fill("none"), fill("gray125")]),
    list("borders", ["<border><left/><right/><top/><bottom/><diagonal/></border>"]),
    list("cellStyleXfs", ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
    list("cellXfs", [style(0, 0), style(0, 1), ...formats.map(({ id }) => style(id, 0))]),
    list("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    "</styleSheet>",
  ].join("");
}
