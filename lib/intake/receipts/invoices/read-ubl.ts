import { addressAt, amountIn, CREDIT_NOTE_CODES, type Invoice, numberAt, type Party } from "./invoice";
import { elementsAt, textAt, textOf, type XmlElement } from "./xml";

function partyOf(party: XmlElement | undefined): Party {
  const [address] = elementsAt(party, "PostalAddress");
  return {
    name: textAt(
      party,
      "PartyLegalEntity/RegistrationName",
      "PartyName/Name",
      "PartyTaxScheme/RegistrationName",
    ),
    address: addressAt(
      address,
      "StreetName",
      "BuildingNumber",
      "PostalZone",
      "CityName",
      "Country/IdentificationCode",
    ),
    taxId: textAt(
      elementsAt(party, "PartyTaxScheme").find((scheme) => textAt(scheme, "TaxScheme/ID") !== "FC"),
      "CompanyID",
    ),
  };
}

/** An Invoice or CreditNote of OASIS UBL 2, as XRechnung and Peppol use them. */
export function readUbl(root: XmlElement): Invoice {
  const [sums] = elementsAt(root, "LegalMonetaryTotal");
  const currency =
    textAt(root, "DocumentCurrencyCode") ||
    (elementsAt(sums, "PayableAmount")[0]?.attributes.currencyID ?? "");
  const taxes = elementsAt(root, "TaxTotal").filter((total) => amountIn(currency, total, "TaxAmount"));
  // A total with no breakdown beside one that has it only repeats it.
  const brokenDown = taxes.filter((total) => elementsAt(total, "TaxSubtotal").length > 0);
  const totals = (brokenDown.length > 0 ? brokenDown : taxes.slice(0, 1)).flatMap(
    (total) => numberAt(total, "TaxAmount") ?? [],
  );
  return {
    isCreditNote: root.name === "CreditNote" || CREDIT_NOTE_CODES.includes(textAt(root, "InvoiceTypeCode")),
    number: textAt(root, "ID"),
    date: textAt(root, "IssueDate"),
    currency,
    seller: partyOf(elementsAt(root, "AccountingSupplierParty/Party")[0]),
    buyer: partyOf(elementsAt(root, "AccountingCustomerParty/Party")[0]),
    items: elementsAt(root, "InvoiceLine|CreditNoteLine").map((item) => ({
      name: textAt(item, "Item/Name", "Item/Description"),
      quantity: numberAt(item, "InvoicedQuantity|CreditedQuantity"),
      amount: numberAt(item, "LineExtensionAmount"),
    })),
    // A note may begin with a code for its subject.
    notes: elementsAt(root, "Note").map((note) => textOf(note).replace(/^#[A-Z]{3}# ?/, "")),
    net: numberAt(sums, "TaxExclusiveAmount"),
    tax: totals.length > 0 ? totals.reduce((sum, total) => sum.plus(total)) : undefined,
    taxRates: brokenDown
      .flatMap((total) => elementsAt(total, "TaxSubtotal"))
      .map((tax) => ({
        rate: numberAt(tax, "TaxCategory/Percent", "Percent"),
        amount: numberAt(tax, "TaxAmount"),
      })),
    gross: numberAt(sums, "TaxInclusiveAmount"),
    rounding: numberAt(sums, "PayableRoundingAmount"),
    prepaid: numberAt(sums, "PrepaidAmount"),
    due: numberAt(sums, "PayableAmount"),
  };
}
