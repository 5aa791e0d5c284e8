import iconv from "iconv-lite";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { DEFAULT_EXPORT_SETTINGS } from "@/lib/ledger/exports/defaults";
import { plansFor, writeBatch } from "@/lib/ledger/exports/write-batch";

const VAT = { name: "VAT", rate: "19", reclaimable: true, xeroName: "19% VAT", datevKey: "9" };
const CODES = {
  expense: "6300",
  tax: "1400",
  payable: "2100",
  receivable: "1300",
  card: "2200",
  bank: "1000",
};
const posting = (role, amount, more = {}) => ({
  ...{ role, amount, accountCode: CODES[role], accountName: role, lineId: null, personName: "Zoë Müller" },
  ...{ merchant: null, spentOn: null, department: null, fields: {}, taxCode: null, ...more },
});
let lineCount = 0;
function line(net, tax = 0, more = {}) {
  const shared = {
    lineId: `l${lineCount++}`,
    merchant: "Café",
    spentOn: "2026-02-27",
    department: "Büro & IT",
    fields: { Project: "Apollo" },
    ...more,
  };
  return [
    posting("expense", net, shared),
    posting("tax", tax, shared),
    posting("payable", -net - tax, shared),
  ];
}
const entry = (postings, more = {}) => ({
  kind: "expense",
  date: "2026-03-04",
  memo: "Trip",
  person: "Zoë Müller",
  requestNumber: 7,
  postings,
  ...more,
});

function contextOf(entries, settings = {}, currency = { code: "EUR", digits: 2 }) {
  const numbered = entries.map((one, index) => ({ id: index + 1, ...one }));
  const batch = {
    ...{
      number: 3,
      from: "2026-03-01",
      through: "2026-03-31",
      createdAt: new Date("2026-04-01T08:09:10.011Z"),
    },
    async *entries() {
      for (let at = 0; at < numbered.length; at += 40) yield numbered.slice(at, at + 40);
    },
  };
  return {
    batch,
    currency,
    settings: {
      ...DEFAULT_EXPORT_SETTINGS,
      datevConsultantNumber: 29098,
      datevClientNumber: 55003,
      ...settings,
    },
  };
}

async function read(system, context, part?) {
  const { name, body } = await writeBatch(system, context, part);
  const isDatev = system === "datev";
  const text = iconv.decode(
    Buffer.from(await new Response(body).arrayBuffer()),
    isDatev ? "windows-1252" : "utf8",
    { stripBOM: false },
  );
  const lines = text.split("\r\n");
  expect(lines.pop()).toBe("");
  const { data, errors } = Papa.parse<Record<string, string>>(lines.slice(isDatev ? 1 : 0).join("\r\n"), {
    header: true,
    delimiter: isDatev ? ";" : ",",
  });
  expect(errors).toEqual([]);
  expect(lines).toHaveLength(data.length + (isDatev ? 2 : 1));
  return { name, lines, rows: data };
}

const cents = (amount) => Number(amount.replace(/[.,]/, ""));
const round = (value) => Math.sign(value) * Math.round(Math.abs(value));
/** What each system would book for a row, as [account, cents], with the tax that it works out itself. */
const BOOKS = {
  xero(row) {
    const net = cents(row["*Amount"]);
    return [
      [row["*AccountCode"], net],
      ["1400", row["*TaxRate"] === "19% VAT" ? round((net * 19) / 100) : 0],
    ];
  },
  quickbooks: (row) => [[CODES[row["Account Name"]], cents(row.Debits) - cents(row.Credits)]],
  datev(row) {
    const gross = cents(row["Umsatz (ohne Soll/Haben-Kz)"]) * { S: 1, H: -1 }[row["Soll/Haben-Kennzeichen"]];
    const tax = row["BU-Schlüssel"] === "9" ? round((gross * 19) / 119) : 0;
    return [
      [row.Konto, gross - tax],
      ["1400", tax],
      [row["Gegenkonto (ohne BU-Schlüssel)"], -gross],
    ];
  },
};
function totals(pairs) {
  const sums = {};
  for (const [key, amount] of pairs) sums[key] = (sums[key] ?? 0) + amount;
  return Object.fromEntries(Object.entries(sums).filter(([, sum]) => sum !== 0));
}

describe.each([
  ["xero", 300],
  ["quickbooks", 1000],
  ["datev", 100_001],
] as const)("%s", (system, maxLines) => {
  test("books the journal's totals to the cent, in files within its limit whose journals all balance", async () => {
    const codes = [VAT, { ...VAT, xeroName: null, datevKey: null }, null, VAT];
    const taxed = (index) => {
      const net = (index * 7919 + 13) % 50_000;
      const sign = index % 5 === 0 ? -1 : 1;
      // Receipts round in their own way, and some have tax on only a part.
      const tax = index % 7 === 0 ? Math.floor(net / 20) : Math.round(net * 0.19) + (index % 3);
      return line(sign * net, sign * tax, { taxCode: codes[index % 4] });
    };
    const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
    const entries = [
      ...many(130, (index) => entry(taxed(index))),
      entry(many(600, taxed).flat()),
      entry([
        ...many(1200, () => posting("payable", 101)),
        posting("receivable", -200),
        posting("bank", -121_000),
      ]),
      entry(line(1190, 0, { taxCode: { ...VAT, reclaimable: false } })),
      entry([
        ...line(1000, 190, { taxCode: VAT }).slice(0, 2),
        posting("receivable", 310),
        posting("card", -1500),
      ]),
    ];
    const context = contextOf(entries);
    const [{ length: count }] = await plansFor([system], context);
    expect(count > 1).toBe(system !== "datev");
    const files = await Promise.all(many(count, (index) => read(system, context, index + 1)));
    const journalOf = (row) => row["*Narration"] ?? row["Journal No."] ?? "";
    for (const { lines, rows } of files) {
      expect(lines.length).toBeLessThanOrEqual(maxLines);
      expect(
        totals(rows.flatMap((row) => BOOKS[system](row).map(([, amount]) => [journalOf(row), amount]))),
      ).toEqual({});
    }
    const journals = files.flatMap(({ rows }) => [...new Set(rows.map(journalOf))]);
    expect(new Set(journals).size).toBe(journals.length);
    const rows = files.flatMap((file) => file.rows);
    expect(totals(rows.flatMap(BOOKS[system]))).toEqual(
      totals(
        entries.flatMap(({ postings }) => postings.map(({ accountCode, amount }) => [accountCode, amount])),
      ),
    );
    expect((await read(system, context)).rows).toEqual(rows);
    await expect(writeBatch(system, context, count + 1)).rejects.toMatchObject({
      status: 422,
      errors: { part: expect.stringContaining(`1 to ${count}`) },
    });
  });

  test.each(['=1+1;"x",\r\n@y', "\t+1", "-1\u2028\u0085", "＝SUM(A1)", "@".repeat(5000)])(
    "text %# is no formula and breaks no row",
    async (text) => {
      const postings = line(100, 0, {
        merchant: text,
        personName: text,
        department: text,
        fields: { [text]: text },
      });
      const settings = {
        xeroTracking1: "department",
        xeroTrackingName1: "Team",
        quickbooksClass: "department",
      };
      const { rows } = await read(
        system,
        contextOf([entry(postings, { memo: text, person: text })], settings),
      );
      expect(rows).toHaveLength(system === "datev" ? 1 : 2);
      const cells = rows.flatMap(Object.values).filter((cell) => cell !== "-1.00");
      expect(cells.filter((cell) => /^\s*[=+\-@]|[\p{Cc}\u2028]/u.test(cell) || cell.length > 4000)).toEqual(
        [],
      );
    },
  );
});

test("Xero gets its template's columns, a rate in place of a tax row, and tracking on expenses", async () => {
  const settings = {
    xeroNoTaxRate: "No VAT",
    xeroTracking2: "field:Project",
    xeroTrackingName2: "Job",
    xeroAccounts: { 2100: "801" },
  };
  const { lines } = await read("xero", contextOf([entry(line(10_000, 1900, { taxCode: VAT }))], settings));
  const start =
    '"Entry 1: Trip (request 7), Zoë Müller",04/03/2026,Café | 2026-02-27 | Zoë Müller | Büro & IT | Project: Apollo | Trip (request 7)';
  expect(lines).toEqual([
    "*Narration,*Date,Description,*AccountCode,*TaxRate,*Amount,TrackingName1,TrackingOption1,TrackingName2,TrackingOption2",
    `${start},6300,19% VAT,100.00,,,Job,Apollo`,
    `${start},801,No VAT,-119.00,,,,`,
  ]);
});

test("QuickBooks gets account names, and a name on payable lines", async () => {
  const entries = [entry(line(10_000, 1900, { taxCode: VAT }))];
  const { rows } = await read(
    "quickbooks",
    contextOf(entries, { quickbooksAccounts: { 6300: "Travel:Meals" } }),
  );
  expect(rows).toMatchObject([
    {
      "Journal No.": "CS-1",
      "Journal Date": "03/04/2026",
      "Account Name": "Travel:Meals",
      Debits: "100.00",
      Name: "",
    },
    { "Account Name": "tax", Debits: "19.00", Credits: "" },
    { "Account Name": "payable", Debits: "", Credits: "119.00", Name: "Zoë Müller" },
  ]);
  expect((await read("quickbooks", contextOf(entries, { quickbooksSupplier: "Staff" }))).rows[2].Name).toBe(
    "Staff",
  );
});

describe("DATEV", () => {
  test("gets its header, 125 fields, and the gross amount with a tax key", async () => {
    const merchant = `Phở Đức € 東 ${"x".repeat(300)}`;
    const { name, lines, rows } = await read(
      "datev",
      contextOf([entry(line(10_000, 1900, { taxCode: VAT, merchant }))]),
    );
    expect(name).toBe("EXTF_Buchungsstapel_3.csv");
    expect(lines[0]).toBe(
      '"EXTF";700;21;"Buchungsstapel";13;20260401080910011;;"RE";"Countersign";"";29098;55003;20260101;4;20260304;20260304;"Countersign 3";"";1;0;0;"EUR";;"";;;"";;;"";""',
    );
    expect(lines.map((one) => one.split(";").length)).toEqual([31, 125, 125]);
    expect(lines[2]).toMatch(/^119,00;"S";"EUR";;;"";6300;2100;"9";0403;"CS-7";"";;"Pho Duc € \? x{48}";/);
    expect(rows[0]["Beleginfo - Inhalt 1"]).toHaveLength(210);
    expect(rows[0]).toMatchObject({
      "Beleginfo - Inhalt 2": "27.02.2026",
      "KOST1 - Kostenstelle": "Buero IT",
      "Zusatzinformation - Art 1": "Project",
      "Zusatzinformation- Inhalt 1": "Apollo",
    });
    expect(lines[2].split(";")[113]).toBe("0");
  });

  test("gets a file for each fiscal and calendar year, whatever the order of the entries", async () => {
    const dates = ["2026-07-01", "2026-06-30", "2027-01-01", "2026-12-31"];
    const context = contextOf(
      dates.map((date) => entry(line(100), { date })),
      { datevFiscalYearStart: 7 },
    );
    await expect(writeBatch("datev", context)).rejects.toThrow("makes 3 files");
    const files = await Promise.all([1, 2, 3].map((part) => read("datev", context, part)));
    expect(
      files.map(({ lines, rows }) =>
        [...lines[0].split(";").slice(12, 16), ...rows.map((row) => row.Belegdatum)].join(" "),
      ),
    ).toEqual([
      "20250701 4 20260630 20260630 3006",
      "20260701 4 20260701 20261231 0107 3112",
      "20260701 4 20270101 20270101 0101",
    ]);
    expect(files[1].name).toBe("EXTF_Buchungsstapel_3-part-2-of-3.csv");
  });

  test("is refused what it could not import, before there is a file", async () => {
    const odd = [
      entry(line(100)),
      entry([posting("expense", 5, { accountCode: "MEALS" }), posting("bank", -5)]),
    ];
    await expect(writeBatch("datev", contextOf(odd))).rejects.toThrow("the account MEALS");
    expect((await read("datev", contextOf(odd, { datevAccounts: { MEALS: "4650" } }))).rows[1].Konto).toBe(
      "4650",
    );
    const plain = [entry(line(100))];
    await expect(writeBatch("datev", contextOf(plain, { datevClientNumber: null }))).rejects.toThrow(
      "client number",
    );
    await expect(writeBatch("datev", contextOf(plain, {}, { code: "KWD", digits: 3 }))).rejects.toThrow(
      "two decimals",
    );
    expect((await read("datev", contextOf(plain, {}, { code: "JPY", digits: 0 }))).lines[2]).toMatch(
      /^100,00;/,
    );
  });
});
