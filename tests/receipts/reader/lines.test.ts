import { expect, test } from "vitest";
import { QUICK } from "@/lib/intake/receipts/text/read-line";
import { linesReader, toUnreadLine } from "@/lib/intake/receipts/text/read-lines";

const picture = { width: 400, height: 400 };
const sure = (text: string, confidence = 0.97) => ({ text, confidence, weakest: confidence });

/** Two lines of heading, and below them one of the given height, for which the model answers as it is told. */
async function readThird(height: number, answer) {
  const lines = [20, 20, height].map((height, row) =>
    toUnreadLine({ x: 200, y: 50 + 100 * row, width: 70, height, angle: 0, sag: 0 }, picture),
  );
  const read = async (strip) => (strip.y < 200 ? sure("Heading") : answer(strip));
  return (await linesReader(lines, picture, read, QUICK)(lines)).slice(2).map(({ text }) => text);
}

test("an amount that lost its last digit is read again with the paper beside it", async () => {
  expect(await readThird(20, ({ width }) => (width > 70 ? sure("$47.02", 0.9) : sure("$47.0")))).toEqual([
    "$47.02",
  ]);
});

test("two amounts that were found as one line are parted", async () => {
  const answer = ({ height, y }) => (height > 30 ? sure("368", 0.6) : sure(y < 250 ? "2.40" : "32.40"));
  expect(await readThird(40, answer)).toEqual(["2.40", "32.40"]);
});

test("a tall line whose halves are illegible stays whole", async () => {
  expect(await readThird(40, ({ height }) => (height > 30 ? sure("Logo", 0.7) : sure("vvv", 0.6)))).toEqual([
    "Logo",
  ]);
});
