import { expect, test } from "vitest";
import { extractFields } from "@/lib/intake/receipts/fields/extract-fields";
import { readLayout, rowsOf } from "./make-files";

test.each([
  ["after an order's number", "YOUR GUEST NUMBER IS;12;Alder Burger;Total | 2.17", "Alder Burger"],
  [
    "after a survey",
    "Tell us how we did;Win a gift card when you visit;Fernway Market;12 Elm St;Total | 2.17",
    "Fernway Market",
  ],
  [
    "above a card slip's time",
    "RELAIS DU PONT;4 rue Haute;le 28/05/26 a 08:14;MONTANT REEL;72,14 EUR",
    "RELAIS DU PONT",
  ],
  ["with digits for letters", "Blue Be11 Diner;12 Elm St", "Blue Bell Diner"],
  ["in spaced letters", "*** L I N D E N GmbH ***;Allee 30;Summe | 2,17", "LINDEN GmbH"],
  ["without its branch's number", "Larkspur #130;12 Elm St", "Larkspur"],
  ["on two lines", "Golden Lantern;Restaurant;12 Elm St", "Golden Lantern Restaurant"],
  ["not a label", "Larkspur;Address: | Invoice For: Fernway Inc;12 Alder Road | 90 Market Way", "Larkspur"],
  ["not the customer", "Larkspur | INVOICE;Bill to;Dana Reyes;Fernway Inc;90 Market Way", "Larkspur"],
  [
    "not the customer below a sender's line",
    "Linde Druck GmbH · Allee 3 · 10969 Berlin;Fernway AG;Markt 9;20095 Hamburg",
    "Linde Druck GmbH",
  ],
  [
    "after its label",
    "HÓA ĐƠN GIÁ TRỊ GIA TĂNG;Đơn vị bán hàng (Seller): Công ty TNHH Sông Lam;Tên đơn vị: Công ty CP Hoa Mai",
    "Công ty TNHH Sông Lam",
  ],
  [
    "below its label",
    "Invoice;Bill to | From;Fernway Inc | Larkspur Studio;90 Market Way | 12 Alder Road",
    "Larkspur Studio",
  ],
  [
    "from the farewell",
    "12 Elm St;Reno, NV 89501;Total | 2.17;Thank you for shopping at Fernway!",
    "Fernway",
  ],
  ["in full below its logo", "SAFFRON;Royal Saffron Kitchen;12 Elm St", "Royal Saffron Kitchen"],
  ["with its description", "Casa Alondra;Mexican Bar & Grill;12 Elm St", "Casa Alondra Mexican Bar & Grill"],
  ["on two lines that a web address joins", "Blue;Heron;12 Elm St;www.blueheron.example", "Blue Heron"],
  [
    "on two lines that a small word joins",
    "Taverna del;Porto Vecchio;12 Elm St",
    "Taverna del Porto Vecchio",
  ],
  ["above its location", "Larkspur;Northgate Mall;12 Elm St", "Larkspur"],
  ["above its town", "Larkspur;Cedar Falls;12 Elm St", "Larkspur"],
  ["above its owner", "Lindenhof;Inh. Petra Brandt;Allee 30", "Lindenhof"],
  ["below a slogan", "Home of the Tall Stack;Larkspur;12 Elm St", "Larkspur"],
  ["below a slip's heading", "Cardholder Copy;Open Daily;Larkspur;12 Elm St", "Larkspur"],
  ["with a common word mended", "LARKSPUR RESTAURAMT;12 Elm St", "LARKSPUR RESTAURANT"],
  ["with a foreign word left alone", "Restaurante Alondra;12 Elm St", "Restaurante Alondra"],
  [
    "below the time on a French card slip",
    "CARTE BANCAIRE;BANQUE DU LITTORAL;LE 03/05/26 A 12:10:44;CAFE DES TILLEULS;LYON",
    "CAFE DES TILLEULS",
  ],
  ["without its phone number", "Larkspur (206) 555-0142;12 Elm St", "Larkspur"],
  ["with a number of four digits", "Fjordmat 2000;Melk | 26,90", "Fjordmat 2000"],
  [
    "above its branch, by its legal form",
    "OLIVETO SOC. COOPERATIVA;PORTA NUOVA;VIA ROMA, 17",
    "OLIVETO SOC. COOPERATIVA",
  ],
  ["blank with only a table's heading", "Artikel | Preis;Saft | 2,17;Summe | 2,17", null],
  ["blank with only a slogan", "We love our guests;Soup | 2.17;Thank you for dining with us", null],
  ["blank with only an address", "12 Elm St;Reno, NV 89501;Soup | 2.17;Total | 2.17", null],
  ["blank with only a branch", "梅田店;大阪府大阪市北区梅田3-1;合計 | ¥540", null],
])("the merchant is read %s", (_name, layout, merchant) => {
  expect(readLayout(layout).merchant).toBe(merchant);
});

test("a misread letter of the name is taken from a surer printing of it", () => {
  const rows = [...rowsOf("LARKSFUR\n12 Elm St", 0.9), ...rowsOf("www.larkspur.example", 0.99)];
  expect(extractFields(rows, { today: "2026-12-31" }).merchant).toBe("LARKSPUR");
});

test("an unclear logo that nothing repeats is no name", () => {
  expect(readLayout("Lrkspvr;Soup | 2.17;Total | 2.17", 0.82).merchant).toBeNull();
});
