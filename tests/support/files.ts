import Papa from "papaparse";

export const textOf = (download) => new Response(download instanceof Blob ? download : download.body).text();

/** A downloaded CSV's rows, by header. */
export const rowsOf = async (download) =>
  Papa.parse(await textOf(download), { header: true, skipEmptyLines: true }).data;

/** The sum of a column of two-decimal amounts, in cents. */
export const centsIn = (rows, header) =>
  rows.reduce((sum, row) => sum + Number(row[header].replace(".", "")), 0);
