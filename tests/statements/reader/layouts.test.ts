import { expect, test } from "vitest";
import { linesOf, read } from "./support";

// Invented rows, in the manner of each bank's export.
test.each([
  [
    "Chase card",
    `Transaction Date,Post Date,Description,Category,Type,Amount,Memo
    03/02/2024,03/14/2024,DELI,Food,Sale,-12.50,
    03/05/2024,03/06/2024,Payment Thank You,,Payment,500.00,`,
    ["2024-03-02 12.50 USD DELI", "2024-03-05 -500.00 USD Payment Thank You"],
  ],
  [
    "Chase checking",
    `Details,Posting Date,Description,Amount,Type,Balance,Check or Slip #
    DEBIT,03/15/2024,DELI,-12.50,DEBIT_CARD,87.50,,
    CREDIT,03/16/2024,ACME,100.00,ACH_CREDIT,187.50,,`,
    ["2024-03-15 12.50 USD DELI", "2024-03-16 -100.00 USD ACME"],
  ],
  [
    "Amex",
    `Date,Description,Card Member,Account #,Amount,Foreign Spend Amount
    15/03/2024,HOTEL,A LOVELACE,-41001,"1,210.00","1,100.00 EUR"
    16/03/2024,NEW BALANCE,A LOVELACE,-41001,80.00,
    17/03/2024,PAYMENT RECEIVED - THANK YOU,A LOVELACE,-41001,-90.00,`,
    [
      "2024-03-15 1210.00 GBP HOTEL",
      "2024-03-16 80.00 GBP NEW BALANCE",
      "2024-03-17 -90.00 GBP PAYMENT RECEIVED - THANK YOU",
    ],
    { currency: "GBP" },
  ],
  [
    "Bank of America",
    `Description,,Summary Amt.
    Beginning balance as of 03/01/2024,,"1,000.00"

    Date,Description,Amount,Running Bal.
    03/01/2024,Beginning balance as of 03/01/2024,,"1,000.00"
    03/15/2024,DELI,-12.50,987.50`,
    ["2024-03-15 12.50 USD DELI"],
  ],
  [
    "Revolut",
    `Type,Product,Started Date,Completed Date,Description,Amount,Fee,Currency,State,Balance
    CARD_PAYMENT,Current,2024-03-01 23:10:00,2024-03-02 08:00:00,Bakery,-4.5,0.00,EUR,COMPLETED,95.5
    CARD_PAYMENT,Current,2024-03-02 10:00:00,,Taxi,-20,0.00,EUR,REVERTED,
    TOPUP,Current,2024-03-03 10:00:00,2024-03-03 10:00:00,Top-up,50,0.00,EUR,COMPLETED,145.5`,
    ["2024-03-01 4.50 EUR Bakery", "2024-03-03 -50.00 EUR Top-up"],
  ],
  [
    "Wise",
    `ID,Status,Direction,Created on,Source fee amount,Source fee currency,Source name,Source amount (after fees),Source currency,Target name,Target amount (after fees),Target currency
    CARD-1,COMPLETED,OUT,2024-03-01 10:00:00,0.05,GBP,Ada,8.55,GBP,Bakery,10.00,EUR`,
    ["2024-03-01 8.60 GBP Bakery"],
    { fees: "added" },
  ],
  [
    "N26",
    `Booking Date,Value Date,Partner Name,Partner Iban,Type,Payment Reference,Account Name,Amount (EUR),Original Amount,Original Currency,Exchange Rate
    2024-03-01,2024-03-02,Diner,,Presentment,,Main,-9.2,10.0,USD,0.92`,
    ["2024-03-01 9.20 EUR Diner"],
  ],
  [
    "Sparkasse",
    `Auftragskonto;Buchungstag;Valutadatum;Buchungstext;Verwendungszweck;Lastschrift Ursprungsbetrag;Beguenstigter/Zahlungspflichtiger;Betrag;Waehrung;Info
    DE02;15.03.24;15.03.24;KARTENZAHLUNG;Danke;;Bäckerei;-1.204,50;EUR;Umsatz gebucht
    DE02;16.03.24;16.03.24;ENTGELT;Kontoführung;;;-5,00;EUR;Umsatz gebucht`,
    ["2024-03-15 1204.50 EUR Bäckerei", "2024-03-16 5.00 EUR Kontoführung"],
  ],
  [
    "Deutsche Bank",
    `Buchungstag;Wert;Verwendungszweck;Soll;Haben;Währung
    15. März 2024;15.03.2024;Bahn;-30,00;;EUR
    2. Okt. 2024;02.10.2024;Erstattung;;10,00;EUR`,
    ["2024-03-15 30.00 EUR Bahn", "2024-10-02 -10.00 EUR Erstattung"],
  ],
  [
    "BNP",
    `Compte de chèques;****1234;20/03/2024;1 234,56
    Date opération;Libellé court;Type opération;Libellé opération;Montant opération en euro
    15/03/2024;PAIEMENT CB;CARTE;BOULANGERIE;-1 004,50
    16/03/2024;PAIEMENT CB;CARTE;SNCF;-40,00`,
    ["2024-03-15 1004.50 EUR BOULANGERIE", "2024-03-16 40.00 EUR SNCF"],
  ],
  [
    "ING Netherlands",
    `Datum;Naam / Omschrijving;Rekening;Code;Af Bij;Bedrag (EUR);Mutatiesoort;Saldo na mutatie
    20240301;Bakker;NL01;BA;Af;4,50;Betaalautomaat;95,50
    20240302;Werk;NL01;OV;Bij;100,00;Overschrijving;195,50`,
    ["2024-03-01 4.50 EUR Bakker", "2024-03-02 -100.00 EUR Werk"],
  ],
  [
    "Monzo",
    `Transaction ID,Date,Time,Type,Name,Amount,Currency,Local amount,Local currency,Description,Money Out,Money In
    tx_1,15/03/2024,10:00:00,Card payment,Diner,-8.00,GBP,-10.00,USD,DINER NYC,-8.00,`,
    ["2024-03-15 8.00 GBP Diner"],
  ],
  [
    "Barclays",
    `Number,Date,Account,Amount,Subcategory,Memo
    0,15/03/2024,20-00-00 123,-4.50,PAYMENT,BAKERY`,
    ["2024-03-15 4.50 GBP BAKERY"],
    { currency: "GBP" },
  ],
  [
    "Vietcombank",
    `SAO KÊ TÀI KHOẢN
    Loại tiền:,VND
    STT,Ngày giao dịch,Số tham chiếu,Số tiền ghi nợ,Số tiền ghi có,Số dư,Mô tả
    1,15/03/2024,A1,"150,000",,"850,000",Phở Hòa
    2,16/03/2024,A2,,"50,000","900,000",Hoàn tiền`,
    ["2024-03-15 150000 VND Phở Hòa", "2024-03-16 -50000 VND Hoàn tiền"],
  ],
  [
    "no header",
    `"03/15/2024","-12.50","*","","CORNER DELI"
    "03/16/2024","-3.00","*","101","PARKING"`,
    ["2024-03-15 12.50 USD CORNER DELI", "2024-03-16 3.00 USD PARKING"],
  ],
  [
    "no header, with a balance",
    `17/03/2024,-5.00,TRAM,+80.00
    16/03/2024,-3.00,PARKING,+85.00
    15/03/2024,-12.00,DELI,+88.00`,
    ["2024-03-17 5.00 AUD TRAM", "2024-03-16 3.00 AUD PARKING", "2024-03-15 12.00 AUD DELI"],
    { currency: "AUD" },
  ],
  [
    "only credits marked",
    `Date,Details,Amount
    15-Mar-24,HOTEL,RM 200.00
    16-Mar-24,HOTEL,RM 50.00 CR`,
    ["2024-03-15 200.00 MYR HOTEL", "2024-03-16 -50.00 MYR HOTEL"],
  ],
  [
    "a currency that belongs to the foreign amount",
    `Date,Merchant,Foreign amount,Currency,Amount,Card type
    2024-03-15,Ramen,1500,JPY,10.10,Credit`,
    ["2024-03-15 10.10 USD Ramen"],
  ],
  [
    "no signs, but a type",
    `Date,Merchant,Type,Amount
    2024-03-15,Hotel,Purchase,200.00
    2024-03-16,Hotel,Refund,50.00`,
    ["2024-03-15 200.00 USD Hotel", "2024-03-16 -50.00 USD Hotel"],
  ],
  [
    "a billed amount",
    `Date,Merchant,Transaction amount,Transaction currency,Billing amount,Billing currency
    2024-03-15,Ramen,1500,JPY,3.105,KWD
    2024-03-16,Ramen,500,JPY,1.05,KWD`,
    ["2024-03-15 3.105 KWD Ramen", "2024-03-16 1.050 KWD Ramen"],
  ],
  [
    "an unknown language",
    `Tarehe;Maelezo;Kiasi
    15.03.2024;Simit;12,50-`,
    ["2024-03-15 12.50 TZS Simit"],
    { currency: "TZS" },
  ],
])("%s", async (_name, text, lines, answers = {}) => {
  expect((await read(text)).questions.map(({ option }) => option)).toEqual(Object.keys(answers));
  const reading = await read(text, answers);
  expect(reading.questions).toEqual([]);
  expect(linesOf(reading)).toEqual(lines);
  expect(await read(text, reading.options)).toEqual(reading);
});
