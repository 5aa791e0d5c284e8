import { createWriteStream, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { unzipSync, zipSync } from "fflate";
import { v7 as uuid } from "uuid";
import { inject } from "vitest";
import { exportBundle } from "@/lib/audit/bundle/export-bundle";
import { verifyBundle } from "@/lib/audit/verify/verify-bundle";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { db, sql } from "@/lib/platform/database/database";
import { sha256 } from "@/lib/platform/secrets";
import { answer, createCompany, line, submit } from "../support/company";

export const ALWAYS = { from: "1990-01-01", to: "2199-12-31" };

export const newPath = () => join(inject("scratch"), uuid());

export function saved(bytes) {
  const file = newPath();
  writeFileSync(file, bytes);
  return file;
}

export async function download(person, period = ALWAYS) {
  const file = newPath();
  await pipeline((await exportBundle(person, period)).body, createWriteStream(file));
  return file;
}

/** A bundle's files as text, by path. */
export const filesOf = (file) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(file))).map(([path, bytes]) => [
      path,
      Buffer.from(bytes).toString("latin1"),
    ]),
  );

export const zipped = (files) =>
  saved(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text, "latin1")])),
    ),
  );

export const eventsIn = (text) =>
  text
    .trim()
    .split("\n")
    .map((event) => JSON.parse(event));

export const flawsOf = async (file, key) => (await verifyBundle(file, key)).flaws;

/** Runs SQL as the database's owner can, with the triggers off. */
export const tamper = (statements) => sql(`SET LOCAL session_replication_role = replica; ${statements}`);

/** Stores a receipt as an upload does, without the slow previews. */
export async function storeReceipt({ id: ownerId }, fileName, text) {
  const content = Buffer.from(text);
  const files = { create: { page: 0, content } };
  const described = { fileName, mediaType: "image/png", pageCount: 1, hash: sha256(content) };
  return (await db().receipt.create({ data: { id: uuid(), ownerId, ...described, files } })).id;
}

/** Request 1 has six events, and a receipt that only its first decision saw. Request 2 approved itself. */
export async function companyWithHistory() {
  const people = await createCompany();
  const { employee, manager } = people;
  const dropped = await storeReceipt(employee, "first.png", "the first receipt");
  const kept = await storeReceipt(employee, "second.png", "the second receipt");
  const submitted = await submit(employee, line("1500", { receiptIds: [dropped] }));
  const { id, version } = await answer(manager, submitted, "send_back", { comment: "Wrong receipt" });
  const lines = [line("1400", { receiptIds: [kept] })];
  const request = await answer(
    manager,
    await resubmitRequest(employee, id, { version, title: "Fair", lines }),
  );
  await submit(employee, "20");
  return { ...people, request, dropped, kept };
}
