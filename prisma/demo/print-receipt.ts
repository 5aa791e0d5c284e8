import { PDFDocument, StandardFonts } from "pdf-lib";
import { formatMoney } from "@/lib/language";
import { currencyIn, type Money, toMinor, toMoney } from "@/lib/money/amount";
import { taxIncluded } from "@/lib/money/arithmetic";

const WIDTH = 260;
const HEIGHT = 300;
const MARGIN = 22;

/** A till receipt for one of the sample company's invented purchases. */
export async function printReceipt(
  merchant: string,
  item: string,
  date: string,
  total: Money,
): Promise<File> {
  const pdf = await PDFDocument.create();
  const [plain, bold] = [
    pdf.embedStandardFont(StandardFonts.Helvetica),
    pdf.embedStandardFont(StandardFonts.HelveticaBold),
  ];
  const page = pdf.addPage([WIDTH, HEIGHT]);
  /** `place` runs from 0, flush left, to 1, flush right. */
  const print = (text: string, top: number, place: number, size = 10, font = plain): void =>
    page.drawText(text, {
      x: MARGIN + place * (WIDTH - 2 * MARGIN - font.widthOfTextAtSize(text, size)),
      y: HEIGHT - top,
      size,
      font,
    });
  const rule = (top: number): void =>
    page.drawLine({
      start: { x: MARGIN, y: HEIGHT - top },
      end: { x: WIDTH - MARGIN, y: HEIGHT - top },
      thickness: 0.5,
      dashArray: [2, 2],
    });
  const gross = toMinor(total);
  const tax = taxIncluded(gross, "8");
  const row = (label: string, minor: number, top: number, size = 10, font = plain): void => {
    print(label, top, 0, size, font);
    print(formatMoney(toMoney(minor, currencyIn(total))), top, 1, size, font);
  };

  print(merchant, 38, 0.5, 16, bold);
  if (total.currency === "USD") print("418 Mill Street, Portland, OR 97204", 54, 0.5, 9);
  print(new Date(date).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" }), 70, 0.5);
  rule(84);
  row(item, gross - tax, 108);
  rule(126);
  row("Subtotal", gross - tax, 148);
  row("Tax 8%", tax, 166);
  row("Total", gross, 192, 13, bold);
  rule(210);
  print("Paid by card", 232, 0);
  print("Thank you", 268, 0.5);
  return new File([new Uint8Array(await pdf.save())], `${merchant} ${date}.pdf`);
}
