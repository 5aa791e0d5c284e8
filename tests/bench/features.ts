import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { chromium } from "@playwright/test";
import { generateIdentity, identityToRecipient } from "age-encryption";
import { peakMbDuring } from "../support/memory";
import { launch } from "../support/product";
import { chromiumPath } from "../support/system-programs";
import { FEATURES, USUAL_REQUESTS } from "./feature-list";
import { createLargeCompany } from "./large-company";
import { count, median, seconds } from "./measure";
import { startSite } from "./site";

/** The ways in which a feature is timed. Each notes its milliseconds in `figures`. */
function stepsFor({ url, credentials, product, call }, browser, figures) {
  const nameOf = (path) => path.replace(/[\da-f-]{36}/, "{id}").replace(/[?&]\w+=\d{4}-\d\d-\d\d/g, "");
  const headersOf = (account) => ({ Authorization: `Bearer ${credentials[account].token}` });
  async function time(name, work) {
    const start = performance.now();
    const result = await work();
    figures.set(figures.has(name) ? `${name}, again` : name, performance.now() - start);
    return result;
  }
  return {
    call,
    act: (name, work) => time(`API, ${name}`, work),
    /** The median of three calls, unless the first is slow. */
    async api(account, path) {
      const read = async () => {
        const response = await fetch(`${url}/api/v1${path}`, { headers: headersOf(account) });
        const body = await response.text();
        assert(response.ok, `${path}: ${body.slice(0, 200)}`);
      };
      const times = [await seconds(read)];
      while (times[0] < 0.5 && times.length < 3) times.push(await seconds(read));
      figures.set(`API, ${nameOf(path)}`, 1000 * median(times));
    },
    async screen(account, path, text, actions = {}) {
      if (!browser) return;
      const page = await browser.newPage();
      const [name, value] = credentials[account].cookie.split("=");
      await page.context().addCookies([{ name, value, url }]);
      await time(`browser, ${nameOf(path)}`, async () => {
        // A page opens its event stream once its scripts have taken over.
        await Promise.all([page.waitForRequest("**/api/live"), page.goto(url + path)]);
        await page.locator("main").getByText(text).filter({ visible: true }).first().waitFor();
      });
      for (const [action, work] of Object.entries(actions))
        await time(`browser, ${action}`, () => work(page));
      await page.close();
    },
    async tool(account, name, input) {
      const client = new Client({ name: "Benchmark", version: "1" });
      await client.connect(
        new StreamableHTTPClientTransport(new URL("/mcp", url), {
          requestInit: { headers: headersOf(account) },
        }),
      );
      const { isError, content } = await client.callTool({ name, arguments: input });
      assert(!isError, content[0]?.text);
      await client.close();
    },
    async command(name) {
      const { DATA_DIR } = product.settings;
      const { code, output } = await launch(name, product.settings, join(DATA_DIR, "bench.backup")).exited;
      assert.equal(code, 0, output);
    },
  };
}

/** One server goes through every feature in turn, so each peak includes what the earlier ones left behind. */
async function timeFeatures(cleanUp, postgres, browser, scale) {
  const site = await startSite(cleanUp, postgres, () => createLargeCompany(USUAL_REQUESTS * scale));
  const identity = await generateIdentity();
  const BACKUP_IDENTITY_FILE = join(site.product.settings.DATA_DIR, "bench.key");
  writeFileSync(BACKUP_IDENTITY_FILE, identity);
  Object.assign(site.product.settings, {
    BACKUP_IDENTITY_FILE,
    BACKUP_RECIPIENTS: await identityToRecipient(identity),
  });
  // The first page that a server makes also loads Next.js.
  await (await fetch(`${site.url}/inbox`, { headers: { Cookie: site.credentials.manager.cookie } })).text();
  const results = [];
  for (const [, usual, , run] of FEATURES) {
    const figures = new Map();
    const peak = await peakMbDuring(site.product.pid(), () =>
      run(stepsFor(site, browser, figures), usual * scale),
    );
    results.push({ figures, peak });
  }
  await site.product.stop();
  return results;
}

/** Each feature at its usual size and at ten times that, and then the embedded database's memory at the larger size. */
export async function measureFeatures(cleanUp, postgres) {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  cleanUp(() => browser.close());
  const small = await timeFeatures(cleanUp, postgres, browser, 1);
  const large = await timeFeatures(cleanUp, postgres, browser, 10);
  const embedded = await timeFeatures(cleanUp, undefined, undefined, 10);
  return FEATURES.flatMap(([feature, usual, things], index) => {
    const row = (step, unit, ours, baseline) => ({
      work: `${feature}, ${count(usual * 10)} ${things}: ${step}`,
      ...{ unit, ours },
      ...(baseline && { baseline, ratio: ours / baseline, against: `itself at ${count(usual)}` }),
    });
    return [
      ...[...large[index].figures].map(([step, ours]) =>
        row(step, "ms", ours, small[index].figures.get(step)),
      ),
      row("server", "peak MB", large[index].peak, small[index].peak),
      row("embedded", "peak MB", embedded[index].peak),
    ];
  });
}
