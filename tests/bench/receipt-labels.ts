import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const data = join(import.meta.dirname, "../../../shared/data");
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** The labels keep the date as printed. This shares no code with the reader, whose faults it must not repeat. */
export function labelledDate(label: string): string {
  const parts = label.toLowerCase().match(/\d+|[a-z]+/g) ?? [];
  const compact = /^(20[012]\d)([01]\d)(\d\d)$/.exec(label) ?? /^(\d\d)(\d\d)(\d{4})$/.exec(label);
  let [day = "", month = "", year = ""] = compact ? compact.slice(1) : parts;
  if (day.length === 4) [day, year] = [year, day];
  if (/[a-z]/.test(day) || Number(month) > 12) [day, month] = [month, day];
  if (/[a-z]/.test(month)) month = String(MONTHS.indexOf(month.slice(0, 3)) + 1);
  return `${year.padStart(4, "20")}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

const bare = (name: string) =>
  name
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");

const sets = {
  photos: {
    folder: "receipt-photos",
    hints: { today: "2025-12-31" },
    toLabel: (label) => label,
    // These labels give the name that people use, without its branch or legal form.
    isSameName: (read: string, label: string) => bare(read).includes(bare(label)),
  },
  scans: {
    folder: "receipts",
    // As an employee in the receipts' country would have read them, soon after the last was printed.
    hints: { dateOrder: "dmy", today: "2019-12-31" },
    toLabel: ({ total, date, company }) => ({
      total: total.replace(/[^\d.]/g, ""),
      date: labelledDate(date),
      merchant: company,
    }),
    isSameName: (read: string, label: string) => bare(read) === bare(label),
  },
};

export function labelledReceipts(set: keyof typeof sets) {
  const { folder, hints, toLabel, isSameName } = sets[set];
  if (!existsSync(join(data, folder))) return [];
  return readdirSync(join(data, folder))
    .filter((name) => name.endsWith(".jpg"))
    .sort()
    .map((name) => {
      const label = toLabel(
        JSON.parse(readFileSync(join(data, folder, name.replace(".jpg", ".json")), "utf8")),
      );
      const judge = (field: string, read: string | null) => {
        if (read === null) return label[field] === null ? "right" : "blank";
        if (label[field] === null) return "wrong";
        const isAmount = field === "total" || field === "tax";
        const isSame =
          field === "merchant"
            ? isSameName(read, label[field])
            : isAmount
              ? Number(read) === Number(label[field])
              : read === label[field];
        return isSame ? "right" : "wrong";
      };
      return { bytes: readFileSync(join(data, folder, name)), hints, fields: Object.keys(label), judge };
    });
}
