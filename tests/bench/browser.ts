import { chromium } from "@playwright/test";
import { chromiumPath } from "../support/system-programs";
import { largeRequests } from "./loop";
import { p95 } from "./measure";

const SAMPLES = 40;
// A quick reader's pace.
const PAUSE_MS = 400;

/** In the page: resolves to the time at which an element with this text was first painted. */
function paintedAt([selector, text]) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (![...document.querySelectorAll(selector)].some(({ textContent }) => textContent === text)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
    });
    observer.observe(document.body, { childList: true, subtree: true, characterData: true });
  });
}

export async function measureBrowser({ url, credentials, call }) {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    const [name, value] = credentials.lead.cookie.split("=");
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
    await context.addCookies([{ name, value, url }]);
    const page = await context.newPage();
    await page.goto(`${url}/inbox`);
    const scriptBytes = await page.evaluate(
      `performance.getEntriesByType("resource").filter(({ name }) => /\\.js$/.test(name)).reduce((sum, entry) => sum + entry.encodedBodySize, 0)`,
    );
    await page.evaluate(
      `window.__name = (value) => value; addEventListener("keydown", (event) => { window.pressedAt = performance.timeOrigin + event.timeStamp }, true)`,
    );
    const watch = async (selector, text, act) => {
      const painted = page.evaluate(paintedAt, [selector, text]);
      await page.waitForTimeout(PAUSE_MS);
      const from = await act();
      return (await painted) - from;
    };

    const inputs = largeRequests(SAMPLES + 1);
    const arrivals = [];
    for (const input of inputs) {
      arrivals.push(
        await watch("li a > span", input.title, async () => {
          const sentAt = Date.now();
          await call("colleague", "POST", "/requests", input);
          return sentAt;
        }),
      );
    }
    await page.keyboard.press("j");
    const presses = [];
    for (const { title } of inputs.slice(1)) {
      presses.push(
        await watch("article h2", title, () =>
          page.keyboard.press("a").then(() => page.evaluate("pressedAt")),
        ),
      );
    }
    return [
      { work: "Approve by key, to the next card painted", unit: "ms, p95", ours: p95(presses) },
      { work: "Submit, to the card painted in another browser", unit: "ms, p95", ours: p95(arrivals) },
      { work: "JavaScript to load the inbox", unit: "KB compressed", ours: scriptBytes / 1000 },
    ];
  } finally {
    await browser.close();
  }
}
