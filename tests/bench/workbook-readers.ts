import { spawnSync } from "node:child_process";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { streamXlsxRows } from "hucre/xlsx";
import { readSheet } from "read-excel-file/node";
import writeExcelFile from "write-excel-file/node";
import { openFile } from "@/lib/intake/tables/open-file";
import { readSheets } from "@/lib/intake/tables/read-sheets";

const READERS = {
  ours: async (file) => readSheets(await openFile(file)),
  "read-excel-file": readSheet,
  async hucre(file) {
    for await (const _ of streamXlsxRows(file));
  },
};

/** In a process of its own, so that its memory is its own, and a crash is a result. */
function measure(reader, input) {
  const script = ["--import", "tsx", fileURLToPath(import.meta.url), reader];
  const { status, stdout } = spawnSync(process.execPath, script, { input });
  return status === 0 ? JSON.parse(stdout) : null;
}

/** Our reader beside the libraries that could replace it, on a small upload with many shared strings. */
export async function measureWorkbookReaders() {
  const parts = unzipSync(await writeExcelFile([["Merchant"]]).toBuffer());
  const strings = Buffer.from(`<sst>${"<si><t>a</t></si>".repeat(8_000_000)}</sst>`);
  const file = zipSync({ ...parts, "xl/sharedStrings.xml": strings });
  const ours = measure("ours", file);
  return ["read-excel-file", "hucre"].flatMap((against) => {
    const theirs = measure(against, file);
    return Object.entries(ours).map(([unit, figure]) => ({
      work: "A workbook with 136 MB of shared strings",
      unit,
      ours: figure,
      against: theirs ? against : `${against}, which crashed`,
      ...(theirs && { baseline: theirs[unit], ratio: figure / theirs[unit] }),
    }));
  });
}

if (READERS[process.argv[2]]) {
  const file = await buffer(process.stdin);
  const delay = monitorEventLoopDelay();
  delay.enable();
  await sleep(30);
  await READERS[process.argv[2]](file);
  await sleep(30);
  console.log(
    JSON.stringify({
      "peak MB": process.resourceUsage().maxRSS / 1024,
      "longest stall, ms": delay.max / 1e6,
    }),
  );
}
