import { expect, test } from "vitest";
import { linesOf, read } from "./support";

const balance = (code, amount) =>
  `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>CRDT</CdtDbtInd></Bal>`;
const entry = (amount, side, status, details) =>
  `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${side}</CdtDbtInd><Sts>${status}</Sts>
   <BookgDt><DtTm>2026-11-14T23:30:00-05:00</DtTm></BookgDt><NtryDtls>${details}</NtryDtls></Ntry>`;
const paid = (name, amount = "") =>
  `<TxDtls>${amount}<RltdPties><Dbtr><Nm>Robin</Nm></Dbtr><Cdtr><Pty><Nm>${name}</Nm></Pty></Cdtr></RltdPties></TxDtls>`;
const camt = (closing) => `<?xml version="1.0"?><Document><BkToCstmrStmt><Stmt>
  <Acct><Id><IBAN>DE00000000001234</IBAN></Id></Acct>${balance("OPBD", "100")}${balance("CLBD", closing)}
  ${entry("64.00", "DBIT", "BOOK", paid("Linde &amp; Sohn"))}
  ${entry("5.00", "CRDT", "<Cd>BOOK</Cd>", "<TxDtls><RmtInf><Ustrd>Pfand</Ustrd><Ustrd>zurück</Ustrd></RmtInf></TxDtls>")}
  ${entry("3.00", "DBIT", "BOOK", paid("A", "<Amt>1.00</Amt>") + paid("B", "<Amt>2.00</Amt>"))}
  ${entry("9.00", "DBIT", "PDNG", paid("Later"))}</Stmt></BkToCstmrStmt></Document>`;

test("reads CAMT.053, with a batch as its payments, and checks its balances", async () => {
  const reading = await read(camt("38.00"));
  expect(linesOf(reading)).toEqual([
    "2026-11-14 64.00 EUR Linde & Sohn",
    "2026-11-14 -5.00 EUR Pfand zurück",
    "2026-11-14 1.00 EUR A",
    "2026-11-14 2.00 EUR B",
  ]);
  expect(reading).toMatchObject({ skipped: [{ row: 5 }], balanceCheck: { agrees: true } });
  expect(reading.rows[0].card).toBe("001234");
  expect((await read(camt("30.00"))).balanceCheck.agrees).toBe(false);
  await expect(read(camt("38.00").slice(0, -30))).rejects.toThrow("stops before its end");
});

const MT940 = `{1:F01TEST}{2:I940TEST}{4:
  :20:ONE
  :25:NL00TEST0000000001EUR
  :28C:1/1
  :60F:C261230EUR500,00
  :61:2612301230D64,00NMSCNONREF
  :86:106?00KARTENZAHLUNG?20SVWZ+Essen?32Gasthof
  ?33 Linde
  :61:2612310102RD4,NMSCNONREF
  :86:/TRTP/SEPA/NAME/Drukkerij/REMI/Kaartjes
  :62F:C270102EUR440,00
  -}
  :20:TWO
  :25:NL00TEST0000000001EUR
  :28C:2/1
  :60F:C270102EUR440,00
  :61:270103D1,50NMSCNONREF
  :86:Tram
  :62F:C270103EUR438,50
  -`;

test("reads each statement of an MT940 file, and says where one does not add up", async () => {
  const reading = await read(MT940);
  expect(linesOf(reading)).toEqual([
    "2026-12-30 64.00 EUR Gasthof Linde",
    "2027-01-02 -4.00 EUR Drukkerij",
    "2027-01-03 1.50 EUR Tram",
  ]);
  expect(reading.balanceCheck.agrees).toBe(true);
  const uneven = await read(MT940.replace("D1,50", "D2,50"));
  expect(uneven.balanceCheck).toMatchObject({ agrees: false, rows: [3] });
  expect(uneven.rows[2].amount).toBe("2.50");
  await expect(read(MT940.replace("D1,50", "X1,50"))).rejects.toThrow("cannot be read (:61:270103X1,50");
  await expect(read(MT940.slice(0, -30))).rejects.toThrow("MT940");
});

test.each([
  ["QIF", "!Type:Bank\nD11/14/2026\nT-5.00\n^"],
  ["MT942", ":20:A\n:25:1\n:34F:EUR0,\n:61:261114D1,00NMSC"],
  ["BAI2", "01,1,2,261114,0800,1,,,2/\n02,2,1,1,261114,,USD/"],
  ["JSON", '[{"amount": 5}]'],
])("names %s when refusing it", (format, text) => expect(read(text)).rejects.toThrow(`the ${format} format`));
