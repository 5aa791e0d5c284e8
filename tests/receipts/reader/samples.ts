/** Invented receipts, each with its total, date, merchant and currency. */
function sample(fields: (string | null)[], layout: string) {
  const [total, date, merchant, currency] = fields;
  return { layout, expected: { total, date, merchant, currency } };
}

export const samples = {
  "US bill with a tip": sample(
    ["64.45", "2026-03-04", "Harbor Grill", "USD"],
    `Harbor Grill
    412 Pine Street
    Seattle, WA 98101
    Server: Dana | 03/04/2026 7:42 PM
    2 Fish Tacos | $32.00
    1 Chowder | $18.00
    Subtotal | $50.00
    Sales Tax | $4.45
    Total | $54.45
    Tip | $10.00
    Total | $64.45`,
  ),
  "US bill with suggested tips": sample(
    ["87.10", "2026-05-11", "Maple Diner", "USD"],
    `Welcome to Maple Diner
    9 Elm Ave, Austin, TX 78701
    05/11/26 | 12:10 PM
    Brisket Plate | 80.00
    Subtotal | 80.00
    Tax 8.875% | 7.10
    Amount Due | 87.10
    Suggested Gratuity
    18%: (Tip $14.40 Total $101.50)
    20%: (Tip $16.00 Total $103.10)
    22%: (Tip $17.60 Total $104.70)`,
  ),
  "US card slip with a table of tips": sample(
    ["42.00", "2026-10-21", "Noodle House", null],
    `Noodle House
    Oct 21, 2026 8:15 PM
    VISA ending 4417
    Amount | $42.00
    Tip | ________
    Total | ________
    | 15% | 18% | 20%
    Tip | $6.30 | $7.56 | $8.40
    Total | $48.30 | $49.56 | $50.40`,
  ),
  "hotel folio with no total": sample(
    ["342.70", "2026-05-21", "Granite Inn", "USD"],
    `Granite Inn
    9 Summit Rd, Concord, NH 03301
    Check-in: May 19, 2026 | Check-out: May 21, 2026
    Date | Description | Amount
    19-May-26 | Guest Room | $149.00
    19-May-26 | State Tax | $22.35
    20-May-26 | Guest Room | $149.00
    20-May-26 | State Tax | $22.35
    21-May-26 | Visa *4410 | ($342.70)
    Balance | $0.00`,
  ),
  "ride paid in two charges": sample(
    ["31.42", "2026-07-15", "Zipride", null],
    `Zipride | July 15, 2026
    Total | $31.42
    Trip fare | $21.10
    Subtotal | $21.10
    Booking Fee | $5.32
    Tip | $5.00
    Visa 4417 | $26.42
    Visa 4417 | $5.00`,
  ),
  "flight ticket": sample(
    ["286.40", "2026-10-02", "Aerolux", "EUR"],
    `Aerolux
    Electronic ticket receipt
    Issued: 02OCT26
    From | To | Date
    Lisbon | Vienna | 19OCT26 07:10
    Fare | EUR 210.00
    Taxes, fees and charges | EUR 76.40
    Ticket amount | EUR 286.40`,
  ),
  "German invoice": sample(
    ["1469.65", "2026-03-03", "Brandt Bürotechnik GmbH", "EUR"],
    `Brandt Bürotechnik GmbH
    Lindenstraße 12, 10969 Berlin
    Rechnung Nr. 2026-0142
    Fällig am: | 2. April 2026
    Rechnungsdatum: | 3. März 2026
    Lieferdatum: | 27.02.2026
    Drucker | 1 | 1.235,00 €
    Nettobetrag | 1.235,00 €
    zzgl. 19 % MwSt. | 234,65 €
    Gesamtbetrag | 1.469,65 €
    Bei Zahlung bis 13.03.2026 2 % Skonto: 1.440,26 €
    USt-IdNr. DE123456789`,
  ),
  "German till receipt": sample(
    ["7.48", "2026-06-05", "Bäckerei Sommer", "EUR"],
    `Bäckerei Sommer
    Marktplatz 3
    Brezel | 2,49 A
    Kaffee | 4,99 B
    SUMME EUR | 7,48
    Geg. BAR | 10,00
    Rückgeld | -2,52
    MwSt | Netto | Steuer | Brutto
    A 7% | 2,33 | 0,16 | 2,49
    B 19% | 4,19 | 0,80 | 4,99
    05.06.26 08:14`,
  ),
  "French invoice": sample(
    ["1500.00", "2026-02-01", "Atelier Moreau SARL", "EUR"],
    `Atelier Moreau SARL
    8 rue des Lilas, 75011 Paris
    Date d'échéance | Date de facture
    3 mars 2026 | 1er février 2026
    Conseil | 1 250,00 €
    Total HT | TVA 20 % | Total TTC
    1 250,00 € | 250,00 € | 1 500,00 €
    SARL au capital de 10 000,00 € SIRET 123 456 789 00012`,
  ),
  "Spanish invoice": sample(
    ["242.00", "2026-08-07", "Hostal del Mar S.L.", "EUR"],
    `FACTURA
    Hostal del Mar S.L.
    CIF B12345678
    Fecha: 7 de agosto de 2026
    Vencimiento: 06/09/2026
    Base imponible | 200,00 €
    IVA 21% | 42,00 €
    Total factura | 242,00 €`,
  ),
  "Italian receipt": sample(
    ["38.50", "2026-04-09", "Trattoria da Lucia", "EUR"],
    `Trattoria da Lucia
    Via Roma 14, Bologna
    P.IVA 01234567890
    DOCUMENTO COMMERCIALE
    Coperto | 10% | 4,00
    Tagliatelle | 10% | 34,50
    TOTALE COMPLESSIVO | 38,50
    di cui IVA | 3,50
    Pagamento contante | 50,00
    Resto | 11,50
    Importo pagato | 38,50
    09-04-2026 21:05`,
  ),
  "Dutch invoice": sample(
    ["302.50", "2026-05-12", "Van Dijk Drukwerk B.V.", "EUR"],
    `Van Dijk Drukwerk B.V.
    Kade 5, 1011 AB Amsterdam
    Factuurnummer | Vervaldatum | Factuurdatum
    F-0081 | 11 juni 2026 | 12 mei 2026
    Totaal excl. btw | € 250,-
    Btw 21% | € 52,50
    Totaal incl. btw | € 302,50
    KvK 12345678`,
  ),
  "Portuguese invoice": sample(
    ["98.40", "2026-10-02", "Papelaria Tejo, Lda.", "EUR"],
    `Papelaria Tejo, Lda.
    NIF 501234567
    Data de vencimento: 01/11/2026
    Data de emissão: 2 de outubro de 2026
    Total ilíquido | 80,00
    Total IVA | 18,40
    Total a pagar | 98,40 €`,
  ),
  "British invoice that is already paid": sample(
    ["120.00", "2026-07-06", "Fenwick Couriers Ltd", "GBP"],
    `Fenwick Couriers Ltd | INVOICE
    4 Mill Lane, Leeds
    Bill to
    Acme Holdings Ltd
    Invoice date | 06/07/2026
    Subtotal | £100.00
    VAT 20% | £20.00
    Total | £120.00
    Amount paid | £120.00
    Balance due | £0.00`,
  ),
  "Japanese receipt": sample(
    ["1980", "2026-03-05", "さくら食堂", "JPY"],
    `さくら食堂
    2026年3月5日 12:30
    定食 2点 | ¥1,800
    小計 | ¥1,800
    消費税 10% | ¥180
    合計 | ¥1,980
    お預り | ¥2,000
    お釣り | ¥20`,
  ),
  "Vietnamese receipt": sample(
    ["185000", "2026-09-08", "Quán Phở Hương", "VND"],
    `Quán Phở Hương
    25 Lê Lợi, Quận 1
    Ngày: 08/09/2026 19:20
    Phở bò | 2 | 150.000
    Trà đá | 1 | 35.000
    Tổng cộng | 185.000 VND
    Tiền mặt | 200.000
    Tiền thừa | 15.000`,
  ),
  "Kuwaiti receipt": sample(
    ["12.750", "2026-01-19", "Gulf Stationers", "KWD"],
    `Gulf Stationers
    19/01/2026
    Toner | 12.750
    Total KWD | 12.750`,
  ),
};
