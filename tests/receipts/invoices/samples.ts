// Invented invoices, in the shape of each standard.

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

export const cii = ({
  type = "380",
  sign = "",
  sums = "",
} = {}) => `${DECLARATION}<!-- Sent by a billing system -->
<a:CrossIndustryInvoice xmlns:a="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100" xmlns="urn:ram" xmlns:u="urn:udt">
  <a:ExchangedDocument><ID>77</ID><TypeCode>${type}</TypeCode>
    <IssueDateTime><u:DateTimeString format="102">20260316</u:DateTimeString></IssueDateTime></a:ExchangedDocument>
  <a:SupplyChainTradeTransaction>
    <IncludedSupplyChainTradeLineItem><SpecifiedTradeProduct><Name>Zimmer</Name></SpecifiedTradeProduct>
      <SpecifiedLineTradeSettlement><ApplicableTradeTax><RateApplicablePercent>7</RateApplicablePercent></ApplicableTradeTax>
      </SpecifiedLineTradeSettlement></IncludedSupplyChainTradeLineItem>
    <ApplicableHeaderTradeAgreement><BuyerTradeParty><Name>Farnberg AG</Name></BuyerTradeParty>
      <SellerTradeParty><Name>
        Gästehaus Möwe &amp; Söhne </Name></SellerTradeParty></ApplicableHeaderTradeAgreement>
    <ApplicableHeaderTradeSettlement><InvoiceCurrencyCode>EUR</InvoiceCurrencyCode>
      <ApplicableTradeTax><CalculatedAmount>${sign}70</CalculatedAmount><RateApplicablePercent>7.00</RateApplicablePercent></ApplicableTradeTax>
      <ApplicableTradeTax><CalculatedAmount>${sign}3.8</CalculatedAmount><RateApplicablePercent>19.00</RateApplicablePercent></ApplicableTradeTax>
      <SpecifiedTradeSettlementHeaderMonetarySummation>
        <TaxTotalAmount currencyID="CHF">69.00</TaxTotalAmount><TaxTotalAmount currencyID="EUR">${sign}73.8</TaxTotalAmount>
        <GrandTotalAmount>${sign}1093.8</GrandTotalAmount>${sums}
      </SpecifiedTradeSettlementHeaderMonetarySummation></ApplicableHeaderTradeSettlement>
  </a:SupplyChainTradeTransaction></a:CrossIndustryInvoice>`;

export const zugferd1 = `${DECLARATION}<rsm:CrossIndustryDocument xmlns:rsm="urn:ferd:CrossIndustryDocument:invoice:1p0" xmlns:ram="urn:ram" xmlns:udt="urn:udt">
  <rsm:HeaderExchangedDocument><ram:TypeCode>380</ram:TypeCode>
    <ram:IssueDateTime><udt:DateTimeString format="102">20150605</udt:DateTimeString></ram:IssueDateTime></rsm:HeaderExchangedDocument>
  <rsm:SpecifiedSupplyChainTradeTransaction>
    <ram:ApplicableSupplyChainTradeAgreement><ram:SellerTradeParty><ram:Name>Taxi Nord</ram:Name></ram:SellerTradeParty></ram:ApplicableSupplyChainTradeAgreement>
    <ram:ApplicableSupplyChainTradeSettlement><ram:InvoiceCurrencyCode>EUR</ram:InvoiceCurrencyCode>
      <ram:ApplicableTradeTax><ram:CalculatedAmount currencyID="EUR">1.40</ram:CalculatedAmount><ram:ApplicablePercent>7</ram:ApplicablePercent></ram:ApplicableTradeTax>
      <ram:SpecifiedTradeSettlementMonetarySummation><ram:TaxTotalAmount currencyID="EUR">1.40</ram:TaxTotalAmount>
        <ram:GrandTotalAmount currencyID="EUR">21.40</ram:GrandTotalAmount></ram:SpecifiedTradeSettlementMonetarySummation>
    </ram:ApplicableSupplyChainTradeSettlement></rsm:SpecifiedSupplyChainTradeTransaction></rsm:CrossIndustryDocument>`;

export const ubl = (
  root = "Invoice",
  sums = "<b:PayableAmount>499.75</b:PayableAmount>",
) => `<${root} xmlns="urn:oasis:names:specification:ubl:schema:xsd:${root}-2" xmlns:a="urn:cac" xmlns:b="urn:cbc">
  <b:IssueDate>2026-03-16</b:IssueDate><b:DueDate>2026-04-15</b:DueDate><b:DocumentCurrencyCode>SEK</b:DocumentCurrencyCode>
  <a:AccountingSupplierParty><a:Party><a:PartyName><b:Name>Kaffestugan</b:Name></a:PartyName>
    <a:PartyLegalEntity><b:RegistrationName><![CDATA[Åkerö Kaffe AB]]></b:RegistrationName></a:PartyLegalEntity></a:Party></a:AccountingSupplierParty>
  <a:TaxTotal><b:TaxAmount currencyID="EUR">9.10</b:TaxAmount></a:TaxTotal>
  <a:TaxTotal><b:TaxAmount currencyID="SEK">99.95</b:TaxAmount>
    <a:TaxSubtotal><b:TaxAmount currencyID="SEK">99.95</b:TaxAmount><a:TaxCategory><b:Percent>25</b:Percent></a:TaxCategory></a:TaxSubtotal></a:TaxTotal>
  <a:LegalMonetaryTotal><b:TaxInclusiveAmount currencyID="SEK">499.75</b:TaxInclusiveAmount>${sums}</a:LegalMonetaryTotal></${root}>`;

export const VIETNAMESE_SELLER = "CÔNG TY TNHH ẨM THỰC PHỞ ĐỆ NHẤT";

export const vietnamese = ({ sign = "", items = 1 } = {}) => `<HDon><DLHDon Id="data">
  <TTChung><KHMSHDon>1</KHMSHDon><KHHDon>C26TAA</KHHDon><SHDon>412</SHDon><NLap>2026-03-16</NLap><DVTTe>VND</DVTTe></TTChung>
  <NDHDon><NBan><Ten>${VIETNAMESE_SELLER}</Ten><MST>0100000001</MST><DChi>12 Nguyễn Trãi, Phường Bến Thành</DChi></NBan><NMua><Ten>Công ty Sao Mai</Ten></NMua>
    <DSHHDVu>${"<HHDVu><THHDVu>Phở bò tái nạm, nước dùng đặc biệt</THHDVu><SLuong>2.000000</SLuong><ThTien>240000.000000</ThTien></HHDVu>".repeat(items)}</DSHHDVu>
    <TToan><THTTLTSuat><LTSuat><TSuat>KHAC:8.00%</TSuat><TThue>${sign}19200</TThue></LTSuat><LTSuat><TSuat>KCT</TSuat></LTSuat></THTTLTSuat>
      <TgTThue>${sign}19200.000000</TgTThue><TgTTTBSo>${sign}259200.000000</TgTTTBSo></TToan></NDHDon></DLHDon></HDon>`;

export const earlierVietnamese = `<inv:invoice xmlns:inv="http://laphoadon.gdt.gov.vn/2014/09/invoicexml/v1"><inv:invoiceData>
  <inv:invoiceIssuedDate>2021-09-01T00:00:00</inv:invoiceIssuedDate><inv:sellerLegalName>Nhà sách Hồng Hà</inv:sellerLegalName>
  <inv:totalVATAmount>5000.0</inv:totalVATAmount><inv:totalAmountWithVAT>55000.0</inv:totalAmountWithVAT></inv:invoiceData></inv:invoice>`;
