import { join } from "node:path";
import { PDFDocument, StandardFonts } from "pdf-lib";
import sharp from "sharp";
import { extractFields } from "@/lib/intake/receipts/fields/extract-fields";
import type { Row } from "@/lib/intake/receipts/text/group-rows";

const root = join(import.meta.dirname, "../../..");

export const sharedPhotos = join(root, "../shared/data/photos");
export const worker = { modulePath: join(root, "bin/receipt-worker.ts"), execArgv: ["--import", "tsx"] };

/** A layout is a receipt as text, in which a bar parts the columns. Places are shares of the page's width. */
function place(layout: string) {
  return layout
    .trim()
    .split("\n")
    .map((line) =>
      line
        .split("|")
        .map((text, column, all) => ({ text: text.trim(), share: column / Math.max(1, all.length - 1) }))
        .filter(({ text }) => text !== ""),
    );
}

export function rowsOf(layout: string, confidence = 1): Row[] {
  return place(layout).map((cells, line) =>
    cells.map(({ text, share }) => {
      const width = text.length * 6;
      const x = share * (800 - width) + width / 2;
      const place = { left: (x - width / 2) / 800, top: line / 50, width: width / 800, height: 0.012 };
      return { text, x, y: line * 20, width, height: 12, angle: 0, confidence, page: 1, place };
    }),
  );
}

/** Lines are parted by semicolons. A confidence below 1 stands for OCR. */
export function readLayout(layout: string, confidence = 0.98) {
  return extractFields(rowsOf(layout.replaceAll(";", "\n"), confidence), { today: "2026-12-31" });
}

export function printed(layout: string, { font = "monospace", width = 720, red = "" } = {}) {
  const lines = place(layout);
  const texts = lines.flatMap((cells, line) =>
    cells.map(({ text, share }) => {
      const anchor = share === 0 ? "start" : share === 1 ? "end" : "middle";
      const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      return `<text x="${30 + share * (width - 60)}" y="${60 + line * 36}" text-anchor="${anchor}" fill="${text === red ? "#d00" : "black"}">${escaped}</text>`;
    }),
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${90 + lines.length * 36}"
    font-family="${font}" font-size="24"><rect width="100%" height="100%" fill="white"/>${texts.join("")}</svg>`;
  return sharp(Buffer.from(svg));
}

/** Askew on a dark table, and a little out of focus. */
export async function photographed(layout: string, degrees: number, options = {}) {
  const background = "#6b5b4a";
  const paper = await printed(layout, options).linear(0.75, 35).png().toBuffer();
  const photo = await sharp(paper)
    .rotate(degrees, { background })
    .extend({ top: 90, bottom: 90, left: 120, right: 120, background })
    .blur(0.8)
    .png()
    .toBuffer();
  return sharp(photo);
}

/** Draws column by column, as many billing systems do, so that the order in the file is no help. */
export async function textPdf(...layouts: string[]) {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (const layout of layouts) {
    const page = pdf.addPage([595, 842]);
    const cells = place(layout).flatMap((row, line) => row.map((cell) => ({ ...cell, line })));
    for (const { text, share, line } of cells.sort((a, b) => a.share - b.share)) {
      const x = 40 + share * (515 - font.widthOfTextAtSize(text, 10));
      page.drawText(text, { x, y: 790 - line * 16, size: 10, font });
    }
  }
  return pdf.save();
}

export async function scannedPdf(layout: string) {
  const pdf = await PDFDocument.create();
  const scan = await pdf.embedJpg(new Uint8Array(await printed(layout).jpeg().toBuffer()));
  const page = pdf.addPage([scan.width / 2, scan.height / 2]);
  page.drawImage(scan, scan.scale(0.5));
  page.drawText("Scanned with a phone", { x: 4, y: 4, size: 5 });
  return pdf.save();
}
