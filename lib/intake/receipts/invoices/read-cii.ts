import { addressAt, amountIn, CREDIT_NOTE_CODES, type Invoice, numberAt, type Party } from "./invoice";
import { elementsAt, textAt, textOf, type XmlElement } from "./xml";

function partyOf(party: XmlElement | undefined): Party {
  const [address] = elementsAt(party, "PostalTradeAddress");
  const ids = elementsAt(party, "SpecifiedTaxRegistration/ID");
  return {
    name: textAt(party, "Name", "SpecifiedLegalOrganization/TradingBusinessName"),
    address: addressAt(address, "LineOne", "LineTwo", "PostcodeCode", "CityName", "CountryID"),
    taxId: textOf(ids.find(({ attributes }) => attributes.schemeID === "VA") ?? ids[0]),
  };
}

/** UN/CEFACT's Cross Industry Invoice. Where a step has two names, the second is that of ZUGFeRD 1. */
export function readCii(root: XmlElement): Invoice {
  const [header] = elementsAt(root, "ExchangedDocument|HeaderExchangedDocument");
  const [trade] = elementsAt(root, "SupplyChainTradeTransaction|SpecifiedSupplyChainTradeTransaction");
  const [agreement] = elementsAt(trade, "ApplicableHeaderTradeAgreement|ApplicableSupplyChainTradeAgreement");
  const [settlement] = elementsAt(
    trade,
    "ApplicableHeaderTradeSettlement|ApplicableSupplyChainTradeSettlement",
  );
  const [sums] = elementsAt(
    settlement,
    "SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation",
  );
  const currency =
    textAt(settlement, "InvoiceCurrencyCode") ||
    (elementsAt(sums, "GrandTotalAmount")[0]?.attributes.currencyID ?? "");
  return {
    isCreditNote: CREDIT_NOTE_CODES.includes(textAt(header, "TypeCode")),
    number: textAt(header, "ID"),
    date: textAt(header, "IssueDateTime/DateTimeString|DateTime", "IssueDateTime"),
    currency,
    seller: partyOf(elementsAt(agreement, "SellerTradeParty")[0]),
    buyer: partyOf(elementsAt(agreement, "BuyerTradeParty")[0]),
    items: elementsAt(trade, "IncludedSupplyChainTradeLineItem").map((item) => ({
      name: textAt(item, "SpecifiedTradeProduct/Name", "AssociatedDocumentLineDocument/IncludedNote/Content"),
      quantity: numberAt(item, "SpecifiedLineTradeDelivery|SpecifiedSupplyChainTradeDelivery/BilledQuantity"),
      amount: numberAt(
        item,
        "SpecifiedLineTradeSettlement/SpecifiedTradeSettlementLineMonetarySummation/LineTotalAmount",
        "SpecifiedSupplyChainTradeSettlement/SpecifiedTradeSettlementMonetarySummation/LineTotalAmount",
      ),
    })),
    notes: elementsAt(header, "IncludedNote/Content").map(textOf),
    net: amountIn(currency, sums, "TaxBasisTotalAmount"),
    tax: amountIn(currency, sums, "TaxTotalAmount"),
    taxRates: elementsAt(settlement, "ApplicableTradeTax").map((tax) => ({
      rate: numberAt(tax, "RateApplicablePercent|ApplicablePercent"),
      amount: numberAt(tax, "CalculatedAmount"),
    })),
    gross: amountIn(currency, sums, "GrandTotalAmount"),
    rounding: numberAt(sums, "RoundingAmount"),
    prepaid: numberAt(sums, "TotalPrepaidAmount"),
    due: numberAt(sums, "DuePayableAmount"),
  };
}
