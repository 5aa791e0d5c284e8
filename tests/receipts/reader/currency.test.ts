import { expect, test } from "vitest";
import { readLayout } from "./make-files";

test.each([
  ["a state in full", "Sandy Springs, Georgia;30328;Total | 50.29", "USD"],
  ["a US phone and tax", "(206) 555-0142;Tax | 0.84;Total | 11.04", "USD"],
  ["a room number", "Reno, NV 89501;RM 204;Total | 80.00", "USD"],
  ["a Canadian phone and tax", "(416) 555-0142;Tax | 0.84;Total | $11.04", null],
  ["a Canadian phone and HST", "(416) 555-0142;HST | 1.30;Total | $11.30", "CAD"],
  ["a Mexican bill", "Tel (222) 555-0142;RFC AAA010101AAA;IVA | 16.00;Total | $116.00", null],
  ["an Australian business number", "ABN 12 345 678 901;Total | $11.00", "AUD"],
  ["a French street and tax", "4 RUE DES TILLEULS;69000 LYON;TOT TTC | 48.60", "EUR"],
  ["a Swiss street and tax", "Bahnhofstrasse 4;8001 Zürich;Rechnung;Total | 21.60;MwSt 8.1% | 1.62", "CHF"],
  ["a tax that Switzerland and Germany share", "Total | 21.60;MwSt | 1.62", null],
  ["francs with their value in euros", "Total CHF | 21.60;Total in EUR | 23.00", "CHF"],
  [
    "words that look like currencies",
    "TRATTORIA DA LEI;P.IVA 01234567890;Fr, 13.03.2026;ICE TEA | 3,00",
    "EUR",
  ],
  ["dirhams after the amount", "Facture;Total TTC | 120,00 DH;TVA | 20,00", null],
  ["an Irish tax number", "Dublin 2;VAT No 1234567T;Total | 18.00", "EUR"],
  ["a Vietnamese city and round thousands", "District 1, HCMC;Total | 85,000", "VND"],
  ["a Moroccan bill", "Facture;ICE 001234567000089;Total TTC | 120,00;TVA | 20,00", null],
  ["a Romanian bill", "BON FISCAL;TOTAL LEI | 11,90;TVA | 1,90", null],
  ["an Irish phone", "Tel +353 91 123456;Total | 18.40", "EUR"],
  ["a British postcode and phone", "4 High Street;Cambridge CB2 1SJ;01223 555014;Total | 14.70", "GBP"],
  ["a Polish till", "NIP 5260000000;SUMA PTU | 2,71;SUMA | 14,50", "PLN"],
  ["the yuan's character in a Japanese word", "合計 | ¥700;(内消費税等 | ¥51);还元 | ¥7", "JPY"],
  ["a Chinese bill", "合计 | 58.00元", "CNY"],
  ["Vietnamese words", "PHIEU TAM TINH;Tien Thanh Toan | 48 000", "VND"],
  ["a US address on three lines", "Reno;NV;89501;Total | 8.00", "USD"],
  ["an Italian till's heading", "DOCUMENTO COMMERCIALE;Totale | 8,00", "EUR"],
  ["a Norwegian company number and words", "Kvittering;Org.nr: 912 345 678;Totalt | 62,50", "NOK"],
  ["a tax that Sweden and Denmark share", "Total | 75,00;Moms 25% | 15,00", null],
  ["a code that runs on from its label", "RAZEMPLN | 24,60", "PLN"],
  ["a sign against the address", "Reno, NV 89501;Total | €80.00", "EUR"],
  ["addresses in two countries", "Reno, NV 89501;USt-IdNr. DE123456789;Total | 80.00", null],
])("the currency, given %s, is known or blank", (_name, layout, currency) => {
  expect(readLayout(layout).currency).toBe(currency);
});
