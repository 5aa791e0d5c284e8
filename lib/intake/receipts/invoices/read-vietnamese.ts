import { type Invoice, numberAt, type Party, toNumber } from "./invoice";
import { elementsAt, elementsNamed, textAt, textOf, type XmlElement } from "./xml";

function partyOf(party: XmlElement | undefined): Party {
  return {
    name: textAt(party, "Ten", "HVTNMHang"),
    address: textAt(party, "DChi"),
    taxId: textAt(party, "MST"),
  };
}

/** An invoice that names no currency is in dong, which some programs write with its own letter. */
function currencyCode(written: string): string {
  return written.toUpperCase().replace("Đ", "D") || "VND";
}

const TRADE_DISCOUNT = "3";

/** The `DLHDon` of an invoice under Decree 123/2020. One that adjusts another downwards has negative amounts itself. */
export function readVietnamese(data: XmlElement): Invoice {
  const [header] = elementsAt(data, "TTChung");
  const [sums] = elementsNamed(data, "TToan");
  return {
    isCreditNote: false,
    number: `${textAt(header, "KHMSHDon")}${textAt(header, "KHHDon")} ${textAt(header, "SHDon")}`.trim(),
    date: textAt(header, "NLap", "TDLap"),
    currency: currencyCode(textAt(header, "DVTTe")),
    seller: partyOf(elementsAt(data, "NDHDon/NBan")[0]),
    buyer: partyOf(elementsAt(data, "NDHDon/NMua")[0]),
    items: elementsAt(data, "NDHDon/DSHHDVu/HHDVu").map((item) => {
      const amount = numberAt(item, "ThTien");
      return {
        name: textAt(item, "THHDVu", "Ten"),
        quantity: numberAt(item, "SLuong"),
        amount: textAt(item, "TChat") === TRADE_DISCOUNT ? amount?.abs().neg() : amount,
      };
    }),
    notes: [textAt(sums, "TgTTTBChu"), textAt(header, "TTHDLQuan/GChu")],
    net: numberAt(sums, "TgTCThue"),
    tax: numberAt(sums, "TgTThue"),
    taxRates: elementsAt(sums, "THTTLTSuat/LTSuat").map((tax) => ({
      // "10%", "KHAC:5.26%" for an unusual rate, or letters alone where none applies.
      rate: toNumber(/[\d.]+/.exec(textAt(tax, "TSuat"))?.[0] ?? ""),
      amount: numberAt(tax, "TThue"),
    })),
    gross: numberAt(sums, "TgTTTBSo"),
  };
}

/** The `invoiceData` of the format before it, which has English names and states a sign apart from its amount. */
export function readEarlierVietnamese(data: XmlElement): Invoice {
  const party = (role: string): Party => ({
    name: textAt(data, `${role}LegalName`, `${role}DisplayName`),
    address: textAt(data, `${role}AddressLine`),
    taxId: textAt(data, `${role}TaxCode`),
  });
  return {
    isCreditNote: textAt(data, "isTotalAmountPos") === "false",
    number: `${textAt(data, "invoiceSeries")} ${textAt(data, "invoiceNumber")}`.trim(),
    date: textAt(data, "invoiceIssuedDate"),
    currency: currencyCode(textAt(data, "currencyCode")),
    seller: party("seller"),
    buyer: party("buyer"),
    items: elementsNamed(data, "item").map((item) => ({
      name: textAt(item, "itemName"),
      quantity: numberAt(item, "quantity"),
      amount: numberAt(item, "itemTotalAmountWithoutVat"),
    })),
    notes: elementsAt(data, "totalAmountWithVATInWords").map(textOf),
    net: numberAt(data, "totalAmountWithoutVAT"),
    tax: numberAt(data, "totalVATAmount"),
    taxRates: elementsNamed(data, "invoiceTaxBreakdown").map((tax) => ({
      rate: numberAt(tax, "vatPercentage"),
      amount: numberAt(tax, "vatTaxAmount"),
    })),
    gross: numberAt(data, "totalAmountWithVAT"),
  };
}
