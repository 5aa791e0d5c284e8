import { generateKeyPairSync, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { verify } from "@/bin/verify";
import { getAuditKey } from "@/lib/audit/bundle/signing-key";
import { EMPTY_CHAIN, extendChain } from "@/lib/audit/chain";
import { useDatabase } from "../support/database";
import { companyWithHistory, download, eventsIn, filesOf, flawsOf, newPath, saved, zipped } from "./support";

useDatabase();
afterEach(() => vi.restoreAllMocks());

const EVENTS = "requests/1/events.jsonl";
let bundle;
let files;
let fingerprint;
let receipt;

beforeAll(async () => {
  const { auditor, kept } = await companyWithHistory();
  bundle = await download(auditor);
  files = filesOf(bundle);
  receipt = `requests/1/${kept}.png`;
  ({ fingerprint } = await getAuditKey(auditor));
});

async function run(file, key) {
  const lines = [];
  for (const stream of ["log", "error"])
    vi.spyOn(console, stream).mockImplementation((line) => lines.push(line));
  return { code: await verify(file, key), lines };
}

const without = (path) => zipped(Object.fromEntries(Object.entries(files).filter(([name]) => name !== path)));
const withManifest = (change) => JSON.stringify({ ...JSON.parse(files["manifest.json"]), ...change });
const byRobot = (events) => events.with(2, { ...events[2], actorId: null });

test("a whole bundle exits 0, with its period, counts and key", async () => {
  const { code, lines } = await run(bundle, fingerprint.toUpperCase());
  expect(code).toBe(0);
  expect(lines).toEqual(
    expect.arrayContaining([
      "Period    1990-01-01 to 2199-12-31 (UTC)",
      "Requests  2",
      "Receipts  2",
      `Key       ${fingerprint}`,
    ]),
  );
});

test("zipping it again changes nothing, in any order, and inside a folder as a Mac does", async () => {
  expect(await flawsOf(zipped(files), fingerprint)).toEqual([]);
  const nested = Object.entries(files).map(([path, text]) => [`audit/${path}`, text]);
  const packaging = { "audit/": "", "audit/.DS_Store": "x", "__MACOSX/audit/._manifest.json": "x" };
  expect(await flawsOf(zipped({ ...packaging, ...Object.fromEntries(nested.reverse()) }))).toEqual([]);
});

test.each([
  ["edited", byRobot, ["3 (send_back) is altered"]],
  ["removed", (events) => events.toSpliced(3, 1), ["4 (resubmit) is missing"]],
  ["cut from the end", (events) => events.slice(0, -1), ["6 (approve) is missing"]],
  ["repeated", (events) => [...events, events[5]], ["6 (approve) is added"]],
  ["made up", (events) => events.toSpliced(2, 0, { ...events[2], type: "paid" }), ["3 (paid) is added"]],
  [
    "swapped",
    (events) => events.with(2, events[3]).with(3, events[2]),
    ["3 (send_back) is reordered", "4 (resubmit) is reordered"],
  ],
  [
    "removed, with the rest renumbered",
    (events) => events.toSpliced(4, 1).map((event, index) => ({ ...event, seq: index + 1 })),
    ["5 (review_requested) is missing", "6 (approve) is reordered"],
  ],
  [
    "edited, with every hash made to fit",
    (events) => extendChain(EMPTY_CHAIN, byRobot(events)).links,
    ["3 (send_back)", "4 (resubmit)", "5 (review_requested)", "6 (approve)"].map((at) => `${at} is altered`),
  ],
])("an event that was %s after the download is named", async (_, change, flaws) => {
  const text = change(eventsIn(files[EVENTS])).map((event) => `${JSON.stringify(event)}\n`);
  expect(await flawsOf(zipped({ ...files, [EVENTS]: text.join("") }))).toEqual([
    `Request 1: file ${EVENTS} is altered.`,
    ...flaws.map((flaw) => `Request 1: event ${flaw}.`),
  ]);
});

test("a change to any one file, or its removal, fails and names it", async () => {
  expect(Object.keys(files)).toContain(receipt);
  for (const path of Object.keys(files)) {
    for (const file of [zipped({ ...files, [path]: `${files[path]} ` }), without(path)]) {
      const { code, lines } = await run(file);
      expect(code, path).toBe(1);
      expect(lines.join(), path).toContain(path.replace(/\.sig$/, ""));
    }
  }
});

test("an added file is named, and its name stays text", async () => {
  const { code, lines } = await run(zipped({ ...files, "é\u001b[2J\nwhole\u202e": "" }));
  expect(code).toBe(1);
  expect(lines).toContain("File é\\u001b[2J\\u000awhole\\u202e is added.");
});

test("a bundle signed again with another key fails against the company's", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const manifest = withManifest({ publicKey: publicKey.export({ type: "spki", format: "pem" }) });
  const signature = sign(null, Buffer.from(manifest), privateKey).toString("latin1");
  const forged = zipped({ ...files, "manifest.json": manifest, "manifest.sig": signature });
  expect(await flawsOf(forged, fingerprint)).toEqual([expect.stringContaining("another key")]);
  expect((await run(forged)).lines.at(-1)).toContain("--key");
  expect(await run(bundle, "")).toEqual({ code: 1, lines: [expect.stringContaining("whole fingerprint")] });
});

function bomb() {
  const bytes = readFileSync(zipped({ "manifest.json": "0".repeat(1000) }));
  bytes.writeUInt32LE(2 ** 31, bytes.indexOf("PK\x01\x02") + 24);
  return saved(bytes);
}

function twins() {
  const text = readFileSync(zipped({ ...files, "names.jsoN": "{}" }), "latin1");
  return saved(Buffer.from(text.replaceAll("names.jsoN", "names.json"), "latin1"));
}

test.each([
  ["no such file", newPath],
  ["not a file", () => import.meta.dirname],
  ["empty", () => saved("")],
  ["cut off", () => saved(readFileSync(bundle).subarray(0, -30))],
  ["not a ZIP", () => saved("%PDF-1.7")],
  ["not an audit bundle", () => zipped({ "word/document.xml": "" })],
  ["not ours", () => zipped({ "manifest.json": '{"manifest_version": 3}' })],
  ["zip bomb", bomb],
  ["two files named names.json", twins],
  ["version 2", () => zipped({ ...files, "manifest.json": withManifest({ version: 2, indexes: null }) })],
  ["can no longer be read", () => zipped({ ...files, "manifest.json": withManifest({ publicKey: "x" }) })],
])("a file that cannot be checked gets one line: %s", async (words, make) => {
  expect(await run(make())).toEqual({ code: 1, lines: [expect.stringContaining(words)] });
});
