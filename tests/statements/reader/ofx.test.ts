import { expect, test } from "vitest";
import { linesOf, read } from "./support";

const ofx = (...transactions: string[]) =>
  `OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>EUR\n${transactions.map((fields) => `<STMTTRN>${fields}</STMTTRN>`).join("\n")}</STMTRS></OFX>`;

test("reads unclosed and closed elements alike", async () => {
  const reading = await read(
    ofx(
      "<DTPOSTED>20240305230000[-8:PST]<TRNAMT>-5,5<FITID>A1<NAME>AT&T",
      "<DTPOSTED>20240307</DTPOSTED><DTUSER>20240306</DTUSER><TRNAMT>+2.00</TRNAMT><NAME/><MEMO><![CDATA[B <&> B]]></MEMO>",
      "<DTPOSTED>20240308<TRNAMT>-500<NAME>Ramen<CURRENCY><CURRATE>0.006<CURSYM>JPY</CURRENCY>",
      "<DTPOSTED>20240309<TRNAMT>-3.00<PAYEE><NAME>Tea &amp; Co</PAYEE><ORIGCURRENCY><CURSYM>JPY</ORIGCURRENCY>",
      "<DTPOSTED>soon<TRNAMT>-3.00<NAME>Late",
    ),
  );
  expect(linesOf(reading)).toEqual([
    "2024-03-05 5.50 EUR AT&T",
    "2024-03-06 -2.00 EUR B <&> B",
    "2024-03-08 500 JPY Ramen",
    "2024-03-09 3.00 EUR Tea & Co",
  ]);
  expect(reading.rows[0]?.reference).toBe("A1");
  expect(reading.skipped).toEqual([{ row: 5, reason: expect.stringContaining("soon") }]);
});

test.each(["2.00", "-2.00"])(
  "trusts the types where debits are positive and a credit is %s",
  async (credit) => {
    const { rows } = await read(
      ofx(
        "<TRNTYPE>DEBIT<DTPOSTED>20240305<TRNAMT>5.00<NAME>A",
        `<TRNTYPE>CREDIT<DTPOSTED>20240305<TRNAMT>${credit}<NAME>B`,
      ),
    );
    expect(rows.map(({ amount }) => amount)).toEqual(["5.00", "-2.00"]);
  },
);

test("refuses a download that was cut short, or that holds no statement", async () => {
  await expect(read(ofx("<TRNAMT>-5.00").slice(0, -20))).rejects.toThrow(/stops before its end/);
  await expect(read("<OFX><SONRS><CODE>15500</SONRS></OFX>")).rejects.toThrow(/no bank or card statement/);
});
