import { cornersOf } from "../text/cut-out";
import type { TextBox } from "../text/text-box";
import { type Place, type Point, placeAround } from "../text/text-box";
import type { Pdfium } from "./pdfium";

/** Several times a page of small print. */
const MAX_CHARACTERS = 30_000;
/** PDFium gives places in whole pixels, so the page is imagined this large. */
const GRID = 10_000;

interface Glyph {
  text: string;
  /** The space before it is PDFium's guess, and not in the file. */
  followsGuess: boolean;
  /** The direction of writing, and the glyph's extent along it and across it. */
  angle: number;
  start: number;
  end: number;
  middle: number;
  height: number;
}

function* glyphsOf(pdfium: Pdfium, textPage: number, rectangle: number): Generator<Glyph> {
  const count = Math.min(pdfium.FPDFText_CountChars(textPage), MAX_CHARACTERS);
  const side = (position: number): number => pdfium.pdfium.getValue(rectangle + position * 4, "float");
  let space = "";
  for (let index = 0; index < count; index++) {
    const character = String.fromCodePoint(Math.min(pdfium.FPDFText_GetUnicode(textPage, index), 0x10ffff));
    if (/\s/.test(character)) space = " ";
    else if (pdfium.FPDFText_GetLooseCharBox(textPage, index, rectangle)) {
      const angle = pdfium.FPDFText_GetCharAngle(textPage, index);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      // A PDF's y runs upwards.
      const [x, y] = [(side(0) + side(2)) / 2, -(side(1) + side(3)) / 2];
      const [wide, tall] = [Math.abs(side(2) - side(0)), Math.abs(side(1) - side(3))];
      const [width, height] = Math.abs(cos) > Math.abs(sin) ? [wide, tall] : [tall, wide];
      const start = x * cos + y * sin - width / 2;
      const followsGuess = space !== "" && pdfium.FPDFText_IsGenerated(textPage, index - 1) === 1;
      yield {
        text: space + character,
        followsGuess,
        angle,
        start,
        end: start + width,
        middle: y * cos - x * sin,
        height,
      };
      space = "";
    }
  }
}

function continues(run: Glyph, next: Glyph): boolean {
  return (
    Math.abs(next.angle - run.angle) < 0.05 &&
    Math.abs(next.middle - run.middle) < run.height / 2 &&
    Math.abs(next.start - run.end) < run.height
  );
}

/** Where points fall on the page as it is drawn, which may be cropped or turned. */
function placeOnPage(pdfium: Pdfium, page: number, scratch: number, points: Point[]): Place {
  const drawn = points.map(({ x, y }) => {
    pdfium.FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, x, -y, scratch, scratch + 4);
    return { x: pdfium.pdfium.getValue(scratch, "i32"), y: pdfium.pdfium.getValue(scratch + 4, "i32") };
  });
  return placeAround(drawn, { width: GRID, height: GRID });
}

/** The page's text in runs, broken wherever a gap parts two columns. */
export function readPdfText(pdfium: Pdfium, page: number): TextBox[] {
  const textPage = pdfium.FPDFText_LoadPage(page);
  const rectangle = pdfium.pdfium.wasmExports.malloc(16);
  const runs: Glyph[] = [];
  for (const glyph of glyphsOf(pdfium, textPage, rectangle)) {
    const run = runs.at(-1);
    if (run && continues(run, glyph)) {
      // PDFium puts a space before some ligatures, where the page shows no gap.
      const touches = Math.abs(glyph.start - run.end) < run.height / 20;
      run.text += touches && glyph.followsGuess ? glyph.text.trim() : glyph.text;
      run.end = glyph.end;
    } else runs.push(glyph);
  }
  pdfium.FPDFText_ClosePage(textPage);

  const boxes = runs.map(({ text, angle, start, end, middle, height }) => {
    const [cos, sin, along] = [Math.cos(angle), Math.sin(angle), (start + end) / 2];
    const [x, y] = [along * cos - middle * sin, along * sin + middle * cos];
    const area = { x, y, width: end - start, height, angle, sag: 0 };
    const place = placeOnPage(pdfium, page, rectangle, cornersOf(area));
    return { ...area, text: text.trim(), confidence: 1, place };
  });
  pdfium.pdfium.wasmExports.free(rectangle);
  return boxes;
}
