import Papa from "papaparse";
import { expect, test } from "vitest";
import { historiesIn } from "@/lib/audit/bundle/store";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { getCheckpoint, getWorkflow } from "@/lib/expenses/queries/get-workflow";
import { listInbox } from "@/lib/expenses/queries/list-inbox";
import { listRequests } from "@/lib/expenses/queries/list-requests";
import { filterRequests } from "@/lib/expenses/store/filter-requests";
import { openSpan } from "@/lib/ledger/journal/batches";
import { listOpenEntries } from "@/lib/ledger/journal/closing";
import { finishSurvey, surveyAhead } from "@/lib/ledger/journal/survey-span";
import { exportRequests } from "@/lib/ledger/reports/export-requests";
import { selectExportRows } from "@/lib/ledger/reports/store";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { today } from "@/lib/platform/clock";
import { useCompany } from "../policy/support";
import { answer, line, submit } from "../support/company";

const people = useCompany();
const tolls = (count, amount = "2.90") =>
  Array.from({ length: count }, () => line(amount, { merchant: "Toll" }));

async function pageSizes(list, caller, query = {}) {
  const sizes = [];
  for (let cursor: string | undefined; cursor !== null; ) {
    const page = await list(caller, { ...query, cursor });
    sizes.push(page.items.length);
    cursor = page.nextCursor;
  }
  return sizes;
}

test("lists, exports and bundles of 500-line requests page by lines, and leave nothing out", async () => {
  const { employee, manager, finance } = people;
  const requests = [];
  for (let n = 0; n < 3; n++) requests.push(await submit(employee, tolls(500)));
  const { findings } = await getRequest(manager, requests[2].id);
  expect(
    findings
      .find(({ related }) => related.length > 0)
      .related.map(({ id }) => id)
      .sort(),
  ).toEqual([requests[0].id, requests[1].id].sort());
  expect(await pageSizes(listInbox, manager)).toEqual([2, 1]);
  expect(await pageSizes(listRequests, finance)).toEqual([2, 1]);

  const day = today("UTC");
  for (const request of requests.slice(1)) await answer(manager, request);
  expect(await pageSizes(listOpenEntries, finance, { through: day })).toEqual([1, 1]);
  expect(await selectExportRows(filterRequests(finance, await loadDirectory(), {}, 200))).toHaveLength(1000);
  const file = await new Response((await exportRequests(finance, "csv", {})).body).text();
  const { data } = Papa.parse(file, { header: true, skipEmptyLines: true });
  expect(data.map((row) => row["Booked on"])).toEqual([...Array(1000).fill(day), ...Array(500).fill("")]);

  const histories = [];
  for await (const page of historiesIn({ from: day, to: day }, "UTC"))
    histories.push(page.map(({ id }) => id));
  expect(histories.flat()).toEqual(requests.map(({ id }) => id));
  expect(histories.length).toBeGreaterThan(1);
});

test("a long workflow comes without its lines, and each checkpoint's are read on demand", async () => {
  const { employee, manager, auditor } = people;
  const first = await submit(employee, tolls(200, "6.00"));
  expect((await getWorkflow(employee, first.id)).checkpoints[0].lines).toHaveLength(200);
  const { id, version } = await answer(manager, first, "send_back", { comment: "Check these" });
  await resubmitRequest(employee, id, { version, title: "Again", lines: tolls(199, "6.00") });

  const workflow = await getWorkflow(auditor, id);
  expect(JSON.stringify(workflow.checkpoints).length).toBeLessThan(2000);
  expect(workflow.checkpoints.map(({ total }) => total.amount)).toEqual(["1200.00", "1200.00", "1194.00"]);
  const checkpointId = workflow.checkpoints[0].id;
  expect((await getCheckpoint(auditor, id, { checkpointId })).state.request.lines).toHaveLength(200);
  const present = await getCheckpoint(employee, id, {});
  expect([present.lines.length, present.state]).toEqual([199, undefined]);
  const other = await submit(employee, "5");
  await expect(getCheckpoint(employee, other.id, { checkpointId })).rejects.toMatchObject({ status: 404 });
});

test("a close counts only the entries that were made since it looked ahead", async () => {
  await submit(people.employee, "5");
  const directory = await loadDirectory();
  const span = openSpan(directory, today("UTC"));
  const ahead = await surveyAhead(directory, span);
  await submit(people.employee, [line("6", { category: "Meals" })]);
  expect(await finishSurvey(directory, span, ahead)).toMatchObject({ count: 2 });
  expect(await finishSurvey(directory, span, { ...ahead, count: 100_000 })).toMatchObject({ count: 100_001 });
  // What was counted for other days is of no use.
  const forOtherDays = { ...ahead, count: 100_000, span: { ...span, after: "2001-01-01" } };
  expect(await finishSurvey(directory, span, forOtherDays)).toMatchObject({ count: 2 });
});
