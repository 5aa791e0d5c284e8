import { expect, test } from "vitest";
import { readLayout } from "./make-files";

test.each([
  ["a fuel slip", "Pump 4 Unleaded;10.214 GAL @ 3.459;FUEL SALE | $35.33;DEBIT | $35.33", "35.33", null],
  [
    "a taxi's slip",
    "FARE | $18.50;EXTRAS | $1.00;Taxi surcharge | $0.50;TIP | $4.00;TOTAL | $24.00",
    "24.00",
    null,
  ],
  [
    "a machine that was fed a note",
    "Parking fee | 4.00;Amount due | 4.00;Accepted total | 10.00;Change | 6.00",
    "4.00",
    null,
  ],
  [
    "a sum under another name",
    "Wrap | 8.00;Sub/Ttl | 8.00;Tax | 0.66;TO GO | 8.66;Cash | 8.66",
    "8.66",
    "0.66",
  ],
  ["a note with no label", "Brot | 3,10;Zwischensumme | 7,35;EUR | 10,00;Rueckgeld | 2,65", "7.35", null],
  ["a parking ticket", "City Parking;Valid until 14:05;$4.50", "4.50", null],
  ["state and city tax", "Subtotal | 40.00;State Tax | 2.50;City Tax | 0.80;Total | 43.30", "43.30", "3.30"],
  [
    "taxes and their sum",
    "Subtotal | 40.00;Tax 1 | 2.50;Tax 2 | 0.80;Total Tax | 3.30;Total | 43.30",
    "43.30",
    "3.30",
  ],
  ["a tax printed twice", "Subtotal | 20.00;GST | 1.20;Total | 21.20;Tax Total | 1.20", "21.20", "1.20"],
  ["a tip after tax", "Subtotal | 50.00;Tax | 4.45;Total | 54.45;Tip | 10.00;Total | 64.45", "64.45", "4.45"],
  ["a dish that ends like a tax", "Thin crust | 2.00;Oliva | 1.00;Soup | 9.00;Total | 12.00", "12.00", null],
  ["a tax of nothing", "Subtotal | 9.00;Tax | 0.00;Total | 9.00", "9.00", "0.00"],
  ["a misread tax", "Subtotal | 51.90;Tax | 4.88;Total | 56.58;Cash | 60.00;Change | 3.42", "56.58", null],
  [
    "a hotel's tax for each night",
    "Room | 149.00;State Tax | 22.35;Room | 149.00;State Tax | 22.35;Total | 342.70",
    "342.70",
    "44.70",
  ],
  [
    "a hotel's two taxes for each night",
    "Room | 100.00;State Tax | 6.00;Occupancy Tax | 5.00;Room | 100.00;State Tax | 6.00;Occupancy Tax | 5.00;Total | 222.00",
    "222.00",
    "22.00",
  ],
  [
    "two parts and their sum",
    "Total 0% supplies | 9.57;Total 6% supplies (Inc. GST) | 15.26;T#x!l | 24.83",
    "24.83",
    null,
  ],
  ["a cancelled sale's small print", "Total | 12.00;Cash | 12.00;No refund;Refund", "12.00", null],
  [
    "a deposit on bottles",
    "Saft | 5,98;Leergut | -2,00;zu zahlen | 3,98;Bar | 5,00;Rückgeld | -1,02",
    "3.98",
    null,
  ],
  ["a German restaurant", "Summe: | 47,60;enth. MwSt 19% | 7,60;Netto | 40,00;Bar | 47,60", "47.60", "7.60"],
  [
    "a German sentence about tax",
    "Gesamt | 23,80;Im Betrag sind 19% MwSt enthalten: | 3,80",
    "23.80",
    "3.80",
  ],
  [
    "a table with gross first",
    "SUMME | 5,85;MwSt-Satz | Brutto | Netto | MwSt;1=19,00% | 5,85 | 4,92 | 0,93",
    "5.85",
    "0.93",
  ],
  [
    "a table whose rate is illegible",
    "Total | 66.00;Cash | 66.00;GST Summary | Amount | Tax;SR % | 62.26 | 3.74",
    "66.00",
    "3.74",
  ],
  ["a Swiss slip", "Total CHF | 21.60;Inkl. 8.1% MWST | 1.62", "21.60", "1.62"],
  ["an Italian till", "TOTALE EURO | 12,20;DI CUI IVA | 2,20;CONTANTI | 20,00;RESTO | 7,80", "12.20", "2.20"],
  [
    "a Spanish till",
    "TOTAL (IVA incluido) | 11,00;IVA | BASE | CUOTA;10% | 10,00 | 1,00;TARJETA | 11,00",
    "11.00",
    "1.00",
  ],
  [
    "a Swedish till",
    "Totalt | 125,00;Moms% | Moms | Netto | Brutto;25,00 | 25,00 | 100,00 | 125,00",
    "125.00",
    "25.00",
  ],
  [
    "a Polish till",
    "SPRZEDAZ OPODATKOWANA A | 14,50;PTU A 23% | 2,71;SUMA PTU | 2,71;SUMA PLN | 14,50",
    "14.50",
    "2.71",
  ],
  [
    "an Indian bill",
    "Sub Total | 400.00;CGST 2.5% | 10.00;SGST 2.5% | 10.00;Grand Total | 420.00",
    "420.00",
    "20.00",
  ],
  ["a British till", "BALANCE DUE | 14.70;VISA | 14.70;VAT 20% included | 2.45", "14.70", "2.45"],
  [
    "a Japanese discount, in Chinese forms",
    "(商品合计 | ¥700);(值引合计 | -50);合 | 计 | ¥650;(内消费税等 | ¥48)",
    "650",
    "48",
  ],
  [
    "a Japanese tax that is added",
    "小計 | ¥1,300;8%外税対象額 | ¥1,300;外税額 8% | ¥104;合計 | ¥1,404",
    "1404",
    "104",
  ],
  [
    "a Japanese total with tax",
    "領収書;合計(税込) | 2,380円;内消費税 | 216円;お預り | 3,000円;お釣り | 620円",
    "2380",
    "216",
  ],
  [
    "a Vietnamese restaurant",
    "Tong tien hang: | 400,000;Giam gia: | 40,000;Thue GTGT 8%: | 28,800;Tong cong: | 388,800d",
    "388800",
    "28800",
  ],
  [
    "a Vietnamese supermarket",
    "HOA DON;TONG TIEN PHAI T.TOAN | 97.500;TONG TIEN DA GIAM | -5.000;TIEN KHACH TRA | 100.000;TIEN TRA LAI | 2.500",
    "97500",
    null,
  ],
  [
    "a Vietnamese discount",
    "Hoa don;Tong cong: | 200,000;Chiet khau 10%: | 20,000;Thanh toan: | 180,000",
    "180000",
    null,
  ],
  [
    "a Vietnamese total with VAT",
    "Hoa don;Tong tien (da bao gom VAT) | 110.000;Tien mat | 110.000",
    "110000",
    null,
  ],
  [
    "a total that lost its point",
    "Total | 313.50;GST | 18.81;Total | 33231;Cash | 332.31;Change | 0.00",
    "332.31",
    "18.81",
  ],
  [
    "a misread total after a tip",
    "Subtotal | 35.95;Tax | 2.98;Total | 38.93;18% Tips | 8.09;Total | 7.02",
    null,
    null,
  ],
  ["a total beside its count", "Hoa don thanh toan;00152;Tong cong | 3 | 97.500", "97500", null],
  [
    "sections and their sum",
    "Food Total | 30.00;Beer | 6.00;Wine | 8.00;Bar Total | 14.00;Gum | 0.00;Total | 44.00",
    "44.00",
    null,
  ],
  ["a tax that is only a rate", "Subtotal | 3,350.00;Sales Tax | 3%;Total | 3,450.50", "3450.50", null],
  ["an amount that is due", "Net total: 40.00;VAT total: 2.80;Due payable: 42.80", "42.80", "2.80"],
  [
    "a Norwegian till",
    "Sum 2 varer | 62,50;Kontant | 100,00;Veksel | 37,50;Mva% | Grunnlag | Mva;25,00 | 50,00 | 12,50",
    "62.50",
    "12.50",
  ],
  ["a Danish till", "I alt | 75,00;Dankort | 75,00;Moms 25% | 15,00", "75.00", "15.00"],
  ["a French toll slip", "Prix HT | 7,50;TVA 20% | 1,50;MONTANT REEL;9,00 | EUR", "9.00", "1.50"],
  [
    "a Swiss till that also shows euros",
    "Somme CHF | 18.40;Total en EUR | 19.75;Carte CHF | 18.40",
    "18.40",
    null,
  ],
  [
    "a table with its rate in the heading",
    "Summe | 47,60;MwSt 19% Netto MwSt Brutto;40,00 7,60 47,60",
    "47.60",
    "7.60",
  ],
  [
    "a table that ends in the sum of its tax",
    "Kwota A 23% | 4,60;Suma | 4,60;Razem | 24,60",
    "24.60",
    "4.60",
  ],
  [
    "a table of which one rate is illegible",
    "Summe | 22,60;Steuer | Netto | Brutto;19% | 10,00 | 1,90;Gesamt | 20,00 | 2,60",
    "22.60",
    "2.60",
  ],
  ["a table that lost a row", "Total | 33,10;IVA | Base | Cuota;10% | 10,00 | 1,00", "33.10", null],
  ["a net amount below the total", "Totaal | 48,40;BTW 21% | 8,40;Netto | 40,00", "48.40", "8.40"],
  ["a final net total", "Grand total | 41.08;Rounding;Net total | 41.10", "41.10", null],
  ["a net amount after the tax", "Gross amount | 50.00;Tax | 3.00;Net amount | 53.00", "53.00", "3.00"],
  ["change that is called a balance", "Total | 14.30;Paid | 20.00;Balance | 5.70", "14.30", null],
  [
    "a deposit above the net to pay",
    "Totale | 210,00;Caparra | -50,00;Netto a pagare | 160,00",
    "210.00",
    null,
  ],
  [
    "percent signs that read as 96",
    "Total | 23,00;Taux | HT | TVA | TTC;1096 | 10,00 | 1,00 | 11,00;2096 | 10,00 | 2,00 | 12,00",
    "23.00",
    "3.00",
  ],
  [
    "a part that is returned",
    "Total 6% goods (inc. GST) | 21.20;Total 0% goods | -4.00;Total | 17.20",
    "17.20",
    null,
  ],
  ["a card, where the total is lost", "Subtotal | 8.00;Tax;Total;Visa | 8.66", "8.66", null],
  ["a formal Japanese receipt", "領収証;¥3,300-;内消費税 | ¥300", "3300", "300"],
  ["a rate that lost its sign", "消費税等;小計 | ¥2,000;外税8 | 160;合計 | ¥2,160", "2160", "160"],
  [
    "rates that lost their percent signs",
    "Summe | 17,25;Steuer | Netto | Steuer | Brutto;A= 19,08 | 10,00 | 1,90 | 11,90;B= 7,08 | 5,00 | 0,35 | 5,35",
    "17.25",
    "2.25",
  ],
  ["savings below the subtotal", "Subtotal | 31.40;Savings | -4.20;Card | 27.20", "27.20", null],
  ["a register that prints no total", "Soup | 8.00;Pie | 6.00;Tax | 1.12;Cash | 15.12", "15.12", "1.12"],
  [
    "the goods at each Japanese rate",
    "¥1,640;(10%対象 | ¥1,100);(内消費税等 | ¥100);(8%対象 | ¥540);(内消費税等 | ¥40);D | ¥1,640",
    "1640",
    "140",
  ],
  ["a Japanese amount that is closed by a dash", "領収書;金額 | ¥5,500-;内消費税 | ¥500-", "5500", "500"],
  ["a refund slip", "Alder Outfitters;REFUND;Boots | 80.00;Tax | 6.40;Total | 86.40", "-86.40", "-6.40"],
  ["a refund by its label", "Subtotal | 20.00;Tax | 1.60;Total refund | 21.60", "-21.60", "-1.60"],
  [
    "a minus sign after the amounts",
    "Boots | 80.00-;Subtotal | 80.00-;Tax | 6.40-;Total | 86.40-",
    "-86.40",
    "-6.40",
  ],
  ["amounts in brackets", "Subtotal | ($80.00);Tax | ($6.40);Total | ($86.40)", "-86.40", "-6.40"],
  [
    "a credit note",
    "Gutschrift Nr. 2026-17;Netto | 100,00;zzgl. 19% MwSt | 19,00;Gesamtbetrag | 119,00",
    "-119.00",
    "-19.00",
  ],
  ["one stray minus sign", "Soup | 9.00;Bread | 3.00;Total | -12.00", null, null],
])("the total and its tax are read from %s", (_name, layout, total, tax) => {
  expect(readLayout(layout)).toMatchObject({ total, tax });
});

test.each([
  [
    "a table",
    "TOTAL TTC | 23,50;Taux | HT | TVA | TTC;5,5% | 16,59 | 0,91 | 17,50;20% | 5,00 | 1,00 | 6,00",
    { 5.5: "0.91", 20: "1.00" },
  ],
  ["lines", "Net | 300.00;VAT 20% | 40.00;VAT 5% | 5.00;Total | 345.00", { 20: "40.00", 5: "5.00" }],
  [
    "lines that name their base",
    "Summe | 226,00;MwSt 19% auf 100,00 | 19,00;MwSt 7% auf 100,00 | 7,00",
    { 19: "19.00", 7: "7.00" },
  ],
  [
    "the line above",
    "合計 | ¥1,640;(10%対象 | ¥1,100);(内消費税等 | ¥100);(8%対象 | ¥540);(内消費税等 | ¥40)",
    { 10: "100", 8: "40" },
  ],
  ["nowhere, if one has no rate", "Subtotal | 40.00;State Tax 6% | 2.40;City Tax | 0.80;Total | 43.20", {}],
])("the rates of tax come from %s", (_name, layout, rates) => {
  const { taxRates } = readLayout(layout);
  expect(Object.fromEntries(taxRates.map(({ rate, amount }) => [rate, amount]))).toEqual(rates);
});

test.each([
  ["rounded, where the last line is illegible", "Total | 25.44;Rounding | 0.01;Cash | 30.00", "25.45"],
  ["blank where the rounded total is misread", "Grand total | 41.08;Rounding;Total | 41.16", null],
  ["blank where the card differs in one digit", "Total | 52.06;Visa | 52.00", null],
  ["blank where a tax table has lost its points", "Total | 10600;Total | 100.00 | 600", null],
  ["blank where a zero of the dong is lost", "HOA DON;Tong cong | 250.00", null],
  ["blank where the tax table shows more", "Total | 51.00;Visa | 51.00;GST 6% | 50.00 | 3.00", null],
  [
    "mended by the change and the tax table",
    "Soup | 31.90;Grand total | 31.90;Cash | 40.00;Change | 8.20;GST 6% | 30.00 | 1.80",
    "31.80",
  ],
  ["not rounded on a card", "Total | 25.44;Rounding | 0.01;Visa | 25.44", "25.44"],
  [
    "mended where two sums agree on another digit",
    "Subtotal | 17.75;Tax | 1.07;Rounding | -0.02;Grand total | 15.80;Cash | 20.00;Change | 1.20",
    "18.80",
  ],
  ["mended where its dollar sign became a digit", "Subtotal | 30.00;Tax | 2.40;Total | 532.40", "32.40"],
  [
    "blank where only the change speaks for another digit",
    "Grand total | 31.70;Cash | 50.00;Change | 18.40",
    null,
  ],
  ["blank where it lost its thousands", "合 | 480;税率対象額 | ¥1,480;D | ¥1,480", null],
  [
    "blank where the line below a tip is illegible",
    "Subtotal | 40.00;Tax | 3.20;Total | 43.20;18% Tip | 7.20;Total | 50.",
    null,
  ],
  [
    "blank where a discount leads only to a subtotal",
    "Subtotal | 20.00;Discount | -2.00;Subtotal | 18.00;T#x | 1.44",
    null,
  ],
  ["blank where only the tax table has one", "Soup | 27.55;Cash | 30.00;Total | 1.56", null],
])("the total is %s", (_name, layout, total) => {
  expect(readLayout(layout).total).toBe(total);
});

test("an unclear total that nothing bears out is blank", () => {
  expect(readLayout("Soup | 9.00;Total | 19.60", 0.9).total).toBe("19.60");
  expect(readLayout("Soup | 9.00;Total | 19.60", 0.8).total).toBeNull();
});
