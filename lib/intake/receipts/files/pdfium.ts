import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";

export type Pdfium = WrappedPdfiumModule;

let loaded: Promise<Pdfium> | undefined;

async function load(): Promise<Pdfium> {
  const { init } = await import("@embedpdf/pdfium");
  const wasm = await readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
  const pdfium = await init({ wasmBinary: new Uint8Array(wasm).buffer });
  pdfium.PDFiumExt_Init();
  return pdfium;
}

export function loadPdfium(): Promise<Pdfium> {
  loaded ??= load();
  return loaded;
}

/** Ask again after every call into PDFium: the view is replaced whenever its memory grows. */
export function memoryOf({ pdfium }: Pdfium): Uint8Array {
  return (pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;
}

/** Lends PDFium a text, as UTF-16 with a zero at its end. */
export function withWideText<Value>(pdfium: Pdfium, text: string, use: (address: number) => Value): Value {
  const bytes = Buffer.from(`${text}\0`, "utf16le");
  const address = pdfium.pdfium.wasmExports.malloc(bytes.length);
  memoryOf(pdfium).set(bytes, address);
  try {
    return use(address);
  } finally {
    pdfium.pdfium.wasmExports.free(address);
  }
}
