export interface Row {
  work: string;
  unit: string;
  ours: number;
  /** The lowest and highest round. */
  spread?: [number, number];
  baseline?: number;
  against?: string;
  ratio?: number;
  baselineSpread?: [number, number];
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function p95(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.95) - 1];
}

export const count = (value: number) => value.toLocaleString("en");

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Works through the items, some at a time. */
export async function throughput(items, work, atOnce = 8) {
  const results = [];
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) results.push(await work(item));
  };
  const taken = await seconds(() => Promise.all(Array.from({ length: atOnce }, worker)));
  return { results, rate: items.length / taken };
}

export function compare(
  work: string,
  unit: string,
  ours: number[],
  baseline: number[],
  against: string,
): Row {
  const spread = [Math.min(...ours), Math.max(...ours)];
  return {
    work,
    unit,
    ours: median(ours),
    spread,
    baseline: median(baseline),
    baselineSpread: [Math.min(...baseline), Math.max(...baseline)],
    against,
    ratio: median(ours) / median(baseline),
  };
}

export function printTable(rows: Row[]): void {
  const figure = (value) =>
    value === undefined ? "" : value >= 100 ? value.toFixed(0) : value.toFixed(value >= 10 ? 1 : 2);
  const cells = [
    ["Work", "Ours", "Spread", "Unit", "Baseline", "Spread", "Ratio", "Against"],
    ...rows.map(({ work, ours, spread, unit, baseline, baselineSpread, ratio, against = "" }) => [
      work,
      figure(ours),
      spread?.map(figure).join("–") ?? "",
      unit,
      figure(baseline),
      baselineSpread?.map(figure).join("–") ?? "",
      ratio ? `${ratio.toFixed(2)}×` : "",
      against,
    ]),
  ];
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  for (const row of cells)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd(),
    );
}
