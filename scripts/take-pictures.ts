// Takes the manual's pictures from a new demo company. `npm run pictures -- inbox` takes only those named.
import { mkdirSync } from "node:fs";
import { chromium, type Locator, type Page } from "@playwright/test";
import sharp from "sharp";
import { chromiumPath } from "../tests/support/system-programs";
import { PICTURES, type Picture } from "./pictures";
import { startDemo } from "./start-demo";

const FOLDER = "docs/pictures";
const MARGIN = 16;
const MOST_BYTES = 80_000;

async function signIn(page: Page, account: string): Promise<void> {
  await page.goto("/sign-in");
  await page.getByRole("button", { name: `${account}@example.com` }).click();
  await page.waitForURL(({ pathname }) => pathname !== "/sign-in");
}

async function untilLoaded(page: Page): Promise<void> {
  await page.waitForFunction(
    () =>
      !document.querySelector("[aria-label=Loading]") &&
      [...document.images].every((image) => image.complete || !image.checkVisibility()),
  );
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
}

/** The smallest rectangle around all of the parts, with a margin. With no parts, the whole window. */
async function capture(page: Page, parts: Locator[], margin = MARGIN): Promise<Buffer> {
  if (parts.length === 0) return page.screenshot();
  const boxes = await Promise.all(
    parts.map((part) => part.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect)),
  );
  const x = Math.min(...boxes.map(({ left }) => left)) - margin;
  const y = Math.min(...boxes.map(({ top }) => top)) - margin;
  const width = Math.max(...boxes.map(({ right }) => right)) + margin - x;
  const height = Math.max(...boxes.map(({ bottom }) => bottom)) + margin - y;
  return page.screenshot({ clip: { x, y, width, height } });
}

async function take(page: Page, name: string, { account, path, show, margin }: Picture): Promise<void> {
  await signIn(page, account);
  await page.goto(path);
  await untilLoaded(page);
  const parts = await show(page);
  await untilLoaded(page);
  const { size } = await sharp(await capture(page, parts, margin))
    .png({ palette: true, colours: 64, dither: 0, effort: 10 })
    .toFile(`${FOLDER}/${name}.png`);
  console.log(`${FOLDER}/${name}.png: ${Math.round(size / 1000)} kB`);
  if (size > MOST_BYTES) throw new Error(`${name}.png is over ${MOST_BYTES / 1000} kB. Crop it closer.`);
}

const named = process.argv.slice(2);
const unknown = named.filter((name) => !(name in PICTURES));
if (unknown.length > 0) throw new Error(`No picture is called ${unknown.join(" or ")}.`);

mkdirSync(FOLDER, { recursive: true });
const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu"] });
const demo = await startDemo();
try {
  for (const [name, picture] of Object.entries(PICTURES)) {
    if (named.length > 0 && !named.includes(name)) continue;
    const page = await browser.newPage({
      baseURL: demo.url,
      viewport: picture.window ?? { width: 1120, height: 1600 },
      deviceScaleFactor: 1.25,
      locale: "en-US",
      timezoneId: "America/New_York",
      reducedMotion: "reduce",
      serviceWorkers: "block",
    });
    await take(page, name, picture);
    await page.close();
  }
} finally {
  await browser.close();
  await demo.stop();
}
