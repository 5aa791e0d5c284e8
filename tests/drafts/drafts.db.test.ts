import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { getDraft, listDrafts, saveDraft } from "@/lib/expenses/drafts/drafts";
import { db } from "@/lib/platform/database/database";
import { draft } from "../access/samples";
import { resubmit, statusOf, useCompany, withdraw } from "../policy/support";
import { answer, line, submit } from "../support/company";

const people = useCompany();
const save = (id, revision, title = "Trip") =>
  saveDraft(people.employee, id, { revision, content: { ...draft().content, title } });

test("a draft is submitted once, and everything after that is told which request it became", async () => {
  const { employee } = people;
  const draftId = randomUUID();
  await save(draftId, 0);
  const lines = [line("480.00")];
  const request = await submit(employee, lines, { draftId });
  expect((await submit(employee, lines, { draftId })).id).toBe(request.id);

  const told = { requestId: request.id, message: expect.stringContaining(`#${request.number}`) };
  await expect(submit(employee, "480.01", { draftId })).rejects.toMatchObject({ ...told, status: 409 });
  for (const revision of [0, 1])
    await expect(save(draftId.toUpperCase(), revision)).rejects.toMatchObject({ ...told, status: 409 });
  await expect(getDraft(employee, draftId)).rejects.toMatchObject({ ...told, status: 404 });
  expect([await db().request.count(), (await listDrafts(employee)).items]).toEqual([1, []]);
});

test("of two submissions and a save at once, one request is made and no draft is left", async () => {
  for (let round = 1; round <= 5; round++) {
    const draftId = randomUUID();
    const sends = ["10.00", "10.01"].map((amount) => () => submit(people.employee, amount, { draftId }));
    await Promise.all([...sends, () => save(draftId, 0)].map(statusOf));
    expect([await db().request.count(), await db().draft.count()]).toEqual([round, 0]);
  }
});

test("a submission of an old revision is refused, and the newer draft stays", async () => {
  const draftId = randomUUID();
  await save(draftId, 0);
  await save(draftId, 1, "Newer");
  await expect(submit(people.employee, "5", { draftId, draftRevision: 1 })).rejects.toMatchObject({
    status: 409,
  });
  expect((await getDraft(people.employee, draftId)).content.title).toBe("Newer");
  expect((await submit(people.employee, "5", { draftId, draftRevision: 2 })).status).toBe("approved");
});

test.each([
  ["resubmitted", (request) => resubmit(people.employee, request, "5")],
  ["withdrawn", (request) => withdraw(people.employee, request)],
])("the changes to a sent-back request are a draft until it is %s", async (_, end) => {
  const request = await answer(people.manager, await submit(people.employee, "1500"), "send_back");
  await save(request.id, 0, "Revised");
  expect((await getDraft(people.employee, request.id)).content.title).toBe("Revised");
  expect((await listDrafts(people.employee)).items).toEqual([]);
  await end(request);
  await expect(save(request.id, 0)).rejects.toMatchObject({ status: 409, requestId: request.id });
  expect(await db().draft.count()).toBe(0);
});
