// Tests the last commit, not the working tree: a git URL can name nothing else.
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, status, test } from "../e2e/support/fixtures";
import { filesIn, lastWrites, openFolder } from "./folder";
import { demoApi, joinAndApprove, setUpAndSubmit, uploadReceipt } from "./loops";

const REPOSITORY = join(import.meta.dirname, "../..");
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

let root;
let tarball;
// Prisma is told to fetch its engine from here, so that an attempt is seen.
const downloads = [];
const mirror = createServer((request, response) => {
  downloads.push(request.url);
  response.writeHead(404).end();
});
const folderNamed = (name) =>
  openFolder(join(root, name), { PRISMA_ENGINES_MIRROR: `http://127.0.0.1:${mirror.address().port}` });

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  root = mkdtempSync(join(tmpdir(), "countersign-package-"));
  await once(mirror.listen(0, "127.0.0.1"), "listening");
});
test.afterEach(() => expect(downloads).toEqual([]));
test.afterAll(() => {
  mirror.close();
  rmSync(root, { recursive: true, force: true });
});

test("a clone builds once, starts and packs", async () => {
  const clone = folderNamed("clone");
  await clone.run("git", "clone", "--quiet", REPOSITORY, ".");
  const { stderr } = await clone.run("npm", "install");
  expect(stderr.match(/Building the app/g)).toHaveLength(1);
  expect(stderr).not.toContain("Installing packages");
  await clone.serve("npm start", async (server) => {
    expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
    expect(server.output()).not.toMatch(/Installing|Building/);
  });

  const [packed] = JSON.parse((await clone.run("npm", "pack", "--json")).stdout);
  tarball = clone.path(packed.filename);
  const paths = packed.files.map(({ path }) => path);
  expect(paths).toContain("LICENSE");
  expect(paths.filter((path) => /^(\.next\/cache|tests|data)\//.test(path))).toEqual([]);
  console.log(`The tarball has ${paths.length} files and ${statSync(tarball).size} bytes.`);
});

for (const way of ["tarball", "git"]) {
  test(`from ${way}: both commands run the loop, across a reinstall`, async ({ open }) => {
    const folder = folderNamed(way);
    const installed = folder.path("node_modules/countersign");
    await folder.run("npm", "install", way === "git" ? `git+${pathToFileURL(REPOSITORY)}` : tarball);
    const untouched = lastWrites(installed);
    const { version } = readJson(join(installed, "package.json"));
    expect((await folder.run("npx", "countersign", "--version")).stdout.trim()).toBe(version);
    expect((await folder.run("npx", "countersign", "--help")).stdout).toMatch(/start[\s\S]+demo/);

    const request = await folder.serve("npx countersign demo", async (server) => {
      for (const path of [
        "/api-reference",
        "/api/v1/openapi.json",
        "/manifest.webmanifest",
        "/icon-192.png",
      ]) {
        expect((await fetch(server.url + path)).status, path).toBe(200);
      }
      const api = demoApi(folder, server);
      const receiptIds = [await uploadReceipt(api)];
      const lines = [{ amount: "1500.00", date: "2026-03-02", merchant: "Harbour Hotel", receiptIds }];
      return api("employee", "/requests", { title: "Conference", lines });
    });
    expect(request.waitingOn).toEqual(["manager@example.com"]);
    const waiting = await folder.serve("npx countersign", async (server) => {
      const page = await open(server);
      const paths = await setUpAndSubmit(page, server);
      await page.close();
      return paths;
    });
    // Root may write anywhere, so this shows more than a read-only folder would.
    expect(lastWrites(installed)).toEqual(untouched);
    expect(existsSync(folder.path("data/secret"))).toBe(true);

    // Set aside for the last test. Both reinstall from the tarball, so the git install also changes builds.
    renameSync(installed, join(root, `built-for-${way}`));
    for (const name of ["node_modules", "package.json", "package-lock.json"]) {
      rmSync(folder.path(name), { recursive: true });
    }
    await folder.run("npm", "install", "--ignore-scripts", tarball);

    await folder.serve("npx countersign demo", async (server) => {
      const decision = { type: "approve", version: request.version };
      await demoApi(folder, server)("manager", `/requests/${request.id}/decisions`, decision);
      const page = await open(server, "employee");
      await page.goto(`/requests/${request.id}`);
      await expect(status(page)).toContainText("Approved by manager");
      await page.close();
    });
    await folder.serve("npx countersign", async (server) => {
      const page = await open(server);
      await joinAndApprove(page, waiting);
      await page.close();
    });
  });
}

test("the first example in docs/agents.md runs on a developer's own, older LangGraph", async ({ open }) => {
  const folder = folderNamed("agent");
  await folder.run("npm", "install", tarball, "@langchain/langgraph@1.0.15");
  const installed = folder.path("node_modules/countersign");
  expect(existsSync(join(installed, "node_modules/@langchain/langgraph"))).toBe(true);
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(installed, "docs/agents.md"), "utf8"));
  writeFileSync(folder.path("refund.mjs"), example);
  await folder.serve("npx countersign demo", async (server) => {
    const COUNTERSIGN_TOKEN = readJson(folder.path("data-demo/demo-tokens.json"))["employee@example.com"];
    const agent = openFolder(folder.path(), { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN }).run(
      "node",
      "refund.mjs",
    );
    const [printed] = await once(agent.child.stderr, "data");
    const page = await open(server, "manager");
    await page.goto(/http\S+/.exec(printed)[0]);
    await page.getByRole("button", { name: /^Yes/ }).click();
    expect((await agent).stdout).toContain("answer: true");
    await page.close();
  });
});

test("builds from two folders can stand behind one load balancer", () => {
  const [first, second] = ["tarball", "git"].map((way) => {
    const build = join(root, `built-for-${way}/.next`);
    return {
      id: readFileSync(join(build, "BUILD_ID"), "utf8"),
      actions: Object.keys(readJson(join(build, "server/server-reference-manifest.json")).node).sort(),
      // Each is named by its content, or webpack's own script by the source and packages.
      browserFiles: filesIn(join(build, "static")),
    };
  });
  expect(first.actions.length).toBeGreaterThan(0);
  expect(second).toEqual(first);
});
