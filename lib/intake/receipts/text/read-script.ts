/// <reference path="./ocr-packages.d.ts" />
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import japanese from "@tesseract.js-data/jpn";
import vietnamese from "@tesseract.js-data/vie";
import { createOCREngine, type OCREngine } from "tesseract-wasm";
import { loadWasmBinary } from "tesseract-wasm/node";
import { cutOut, type GreyPicture, type Strip, stretchContrast } from "./cut-out";
import type { LineReading } from "./read-line";
import type { Script } from "./text-box";

const LINE_HEIGHT = 56;
const MOST_LINE_WIDTH = 3200;
const SINGLE_LINE_MODE = "7";
const engines: Partial<Record<Script, Promise<OCREngine>>> = {};

async function openEngine(script: Script): Promise<OCREngine> {
  const { code, langPath } = { japanese, vietnamese }[script];
  const model = await readFile(join(`${langPath}_best_int`, `${code}.traineddata.gz`));
  const wasmBinary = await loadWasmBinary();
  // The engine keeps the console's function that it finds at its start, and warns of each setting that it lacks.
  const { warn } = console;
  console.warn = () => {};
  const engine = await createOCREngine({ wasmBinary }).finally(() => Object.assign(console, { warn }));
  engine.loadModel(gunzipSync(model));
  return engine;
}

/** Reads one line with Tesseract, which has the kana and the Vietnamese letters that the main model lacks. */
export async function readScript(script: Script, picture: GreyPicture, strip: Strip): Promise<LineReading> {
  engines[script] ??= openEngine(script);
  const engine = await engines[script];
  // Accents stand above and below the line that was found.
  const area = { ...strip, width: strip.width + 0.3 * strip.height, height: 1.15 * strip.height };
  const width = Math.min(MOST_LINE_WIDTH, Math.ceil((LINE_HEIGHT * area.width) / area.height));
  const grey = stretchContrast(cutOut(picture, area, { width, height: LINE_HEIGHT })).data;
  const data = new Uint8ClampedArray(4 * grey.length).map((_, at) =>
    at % 4 === 3 ? 255 : (grey[at >> 2] ?? 0),
  );
  engine.loadImage({ data, width, height: LINE_HEIGHT, colorSpace: "srgb" });
  engine.setVariable("tessedit_pageseg_mode", SINGLE_LINE_MODE);
  const words = engine.getTextBoxes("word");
  const chances = words.map(({ confidence }) => confidence);
  const confidence = chances.reduce((sum, chance) => sum + chance, 0) / Math.max(1, chances.length);
  const text = words.map((word) => word.text).join(" ");
  return {
    text: script === "japanese" ? text.replace(/(?<![A-Za-z]) | (?![A-Za-z])/g, "") : text,
    confidence: Math.min(0.999, confidence),
    weakest: Math.min(confidence, ...chances),
  };
}
