import { once } from "node:events";
import { createServer } from "node:http";
import { freePort, launch, startProduct } from "../support/product";
import { expect, submitByApi, test } from "./support/fixtures";

async function refusal(command, settings) {
  const { code, output } = await launch(command, { PORT: await freePort(), ...settings }).exited;
  expect(code).toBe(1);
  expect(output.trim().split("\n")).toHaveLength(1);
  return output;
}

test("a bad setting, a taken port or an unreachable database stops the start with one line", async ({
  demo,
}, info) => {
  const DATA_DIR = info.outputPath("data");
  expect(await refusal("start", { DATA_DIR, PORT: "abc" })).toContain("PORT must be a whole number");
  expect(await refusal("start", { DATA_DIR, APP_URL: "example.com" })).toContain("APP_URL must be");
  expect(await refusal("start", { DATA_DIR, APP_SECRET: "short" })).toContain("APP_SECRET must have");
  expect(await refusal("demo", { DATA_DIR, HOST: "0.0.0.0" })).toContain("loopback");
  expect(await refusal("start", { DATA_DIR, PORT: demo.settings.PORT })).toContain("already in use");
  const output = await refusal("start", {
    DATA_DIR,
    DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/x`,
  });
  expect(output).toContain("DATABASE_URL cannot be reached");
  expect(output).not.toContain("hunter2");
});

test("the demo's database is refused to a real start, and to a second embedded process @embedded", async ({
  demo,
}, info) => {
  const { PORT: _, ...settings } = demo.settings;
  if (info.project.name === "embedded")
    expect(await refusal("demo", settings)).toContain("Another Countersign is using");
  expect((await demo.stop()).code).toBe(0);
  expect(await refusal("start", settings)).toContain("holds the demo company");
  await demo.start();
});

test("API_RATE_LIMIT holds for each token, and tracing variables send nothing out", async ({ demo }) => {
  const received = [];
  const collector = createServer((request, response) => {
    received.push(request.url);
    response.end("{}");
  });
  await once(collector.listen(0, "127.0.0.1"), "listening");
  await demo.stop();
  const traced = await startProduct("demo", {
    ...demo.settings,
    API_RATE_LIMIT: 3,
    LANGSMITH_TRACING: "true",
    LANGCHAIN_TRACING_V2: "true",
    LANGCHAIN_CALLBACKS_BACKGROUND: "false",
    LANGSMITH_API_KEY: "key",
    LANGSMITH_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
  });
  try {
    await submitByApi(traced, "priya", "1500");
    const statuses = [];
    for (const account of ["priya", "priya", "priya", "jonas"])
      statuses.push((await traced.api(account, "GET", "/me")).status);
    expect(statuses).toEqual([200, 200, 429, 200]);
  } finally {
    await traced.stop();
    collector.close();
    await demo.start();
  }
  expect(received).toEqual([]);
});

test("a server with another secret than the company's is refused, unless told to go on", async ({
  emptyInstall,
  open,
}) => {
  const page = await open(emptyInstall);
  await page.goto(/http\S+setup\S+/.exec(emptyInstall.output())[0]);
  const typed = {
    "Company name": "Acme",
    "Your name": "Ada",
    Email: "ada@example.com",
    Password: "a long password",
  };
  for (const [label, value] of Object.entries(typed)) await page.getByLabel(label).fill(value);
  await page.getByRole("button", { name: "Create company" }).click();
  await expect(page.getByRole("heading", { name: "People" })).toBeVisible();
  await page.close();
  await emptyInstall.stop();

  const other = { ...emptyInstall.settings, APP_SECRET: "another secret, long enough to pass" };
  expect(await refusal("start", other)).toContain("set up under another secret");
  const replaced = launch("start", other, "--new-secret");
  await replaced.ready;
  replaced.child.kill();
  await replaced.exited;
  expect(await refusal("start", emptyInstall.settings)).toContain("set up under another secret");
});
