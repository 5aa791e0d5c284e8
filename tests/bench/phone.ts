import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, devices } from "@playwright/test";
import { signIn } from "../access/http";
import { createDatabase } from "../support/postgres-server";
import { startProduct } from "../support/product";
import { chromiumPath } from "../support/system-programs";
import { median } from "./measure";
import { startSlowNetwork } from "./slow-network";

const ROUNDS = 5;
const ACCOUNT = "manager";
// Long enough for a first visit's background work to end.
const SETTLE_MS = 2500;
const LOCALES = { "en-US": "", "vi-VN": " in Vietnamese" };

/** What is tapped as soon as it can be, and what shows that the tap worked. The camera opens outside the page. */
const SCREENS = {
  inbox: { path: "/inbox", target: "main li a[href^='/requests/']", result: "article h2" },
  camera: { path: "/snap", target: "main button:has(+ input[capture])" },
};
/** Each tab, and what only its screen has. */
const MOVES = {
  "/requests": "main li a[href^='/requests/']",
  "/unfiled": "main input[type=file]",
  "/inbox": "main li input",
};

/**
 * In the page, from its start: notes when the target is first painted, and taps it in each frame until a script answers.
 * A link that would only load another page does not count.
 */
function tapUntilAnswered({ target, result }) {
  const painted = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
  const shown = (selector) => document.querySelector(selector)?.checkVisibility();
  window.timing = (async () => {
    while (!shown(target)) await painted();
    const drawn = await painted();
    let answered = false;
    const listen = (event) => {
      answered ||= event.target.matches("input[capture]");
      event.preventDefault();
      // A script that takes over a link cancels it, too.
      event.preventDefault = () => {
        answered = true;
      };
    };
    addEventListener("click", listen, true);
    let usable = drawn;
    while (true) {
      document.querySelector(target).click();
      // React hydrates within a tap that comes early, so the wait ends when the tap has been handled.
      usable = performance.now();
      if (answered) break;
      await painted();
    }
    removeEventListener("click", listen, true);
    while (result && !shown(result)) await painted();
    const loaded = [
      ...performance.getEntriesByType("navigation"),
      ...performance.getEntriesByType("resource"),
    ];
    const bytes = loaded
      .filter(({ responseEnd }) => responseEnd <= usable)
      .reduce((sum, { transferSize }) => sum + transferSize, 0);
    // What comes through a service worker is counted as it is once unpacked.
    const KB = loaded[0].workerStart > 0 ? undefined : bytes / 1000;
    return { drawn, usable, "a card opened": result && (await painted()), KB };
  })();
}

/** In the page: from the next tap until the old screen has given way, and until the new one is there with its data. */
function timeMove([path, content]) {
  const arrived = () => location.pathname === path && document.querySelector(content);
  async function when(isThere) {
    while (!isThere()) await new Promise(requestAnimationFrame);
    // This runs in the frame that paints it.
    return new Promise((resolve) => setTimeout(() => resolve(performance.now())));
  }
  window.timing = new Promise((resolve) => addEventListener("pointerup", resolve, { once: true })).then(
    async ({ timeStamp }) => {
      const first = await when(() => arrived() || document.querySelector("[data-loading-screen]"));
      return { painted: first - timeStamp, "with its data": (await when(arrived)) - timeStamp };
    },
  );
}

/** The demo on a phone: a processor four times slower, and slow 4G. A return has the browser's caches, and no connection. */
export async function measurePhone(cleanUp, postgres) {
  const DATA_DIR = mkdtempSync(join(tmpdir(), "countersign-bench-"));
  cleanUp(() => rmSync(DATA_DIR, { recursive: true }));
  const product = await startProduct("demo", { DATA_DIR, DATABASE_URL: await createDatabase(postgres.url) });
  cleanUp(product.stop);
  const network = await startSlowNetwork(product.settings.PORT);
  cleanUp(network.stop);
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  cleanUp(() => browser.close());
  const { Cookie } = await signIn(product.url, ACCOUNT);
  const [name, value] = Cookie.split("=");
  for (const path of ["/snap", ...Object.keys(MOVES)])
    await (await fetch(product.url + path, { headers: { Cookie } })).text();

  const samples = new Map();
  async function record(work, page) {
    for (const [what, figure] of Object.entries(await page.evaluate("timing")))
      if (figure !== undefined)
        samples.set(`${work}: ${what}`, [...(samples.get(`${work}: ${what}`) ?? []), figure]);
  }
  async function visit(context, work, screen) {
    await Promise.all(context.pages().map((page) => page.close()));
    network.disconnect();
    const page = await context.newPage();
    await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.addInitScript("window.__name = (value) => value");
    await page.addInitScript(tapUntilAnswered, screen);
    await page.goto(network.url + screen.path, { waitUntil: "commit" });
    await record(work, page);
    await page.waitForTimeout(SETTLE_MS);
    return page;
  }

  for (let round = 0; round < ROUNDS; round++) {
    for (const [locale, language] of Object.entries(LOCALES)) {
      for (const [screen, details] of Object.entries(SCREENS)) {
        // Signing in leaves these two. It would also leave the shared scripts, which a first visit here is denied.
        const origins = [
          { origin: network.url, localStorage: [{ name: "signed in as", value: `${ACCOUNT}@example.com` }] },
        ];
        const context = await browser.newContext({
          ...devices["Moto G4"],
          locale,
          storageState: { cookies: [], origins },
        });
        await context.addCookies([{ name, value, url: network.url }]);
        await visit(context, `Phone, the ${screen}${language}, first visit`, details);
        const page = await visit(context, `Phone, the ${screen}${language}, return`, details);
        for (const move of screen === "inbox" && !language ? Object.entries(MOVES) : []) {
          await page.evaluate(timeMove, move);
          await page.locator(`nav a[href="${move[0]}"]:visible`).tap();
          await record(`Phone, moving to ${move[0]}`, page);
          await page.waitForTimeout(1000);
        }
        await context.close();
      }
    }
  }
  return [...samples].map(([work, figures]) => ({
    work: work.replace(/KB$/, "loaded by then"),
    unit: work.endsWith("KB") ? "KB" : "median ms",
    ours: median(figures),
    spread: [Math.min(...figures), Math.max(...figures)],
  }));
}
