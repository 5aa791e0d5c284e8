import { beforeAll, expect, test } from "vitest";
import { personByToken } from "@/lib/auth/identify";
import { createToken, issueToken, listTokens } from "@/lib/auth/tokens";
import { commentOnRequest } from "@/lib/expenses/commands/comment-on-request";
import { reopenRequest } from "@/lib/expenses/commands/reopen-request";
import { resubmitRequest } from "@/lib/expenses/commands/resubmit-request";
import { withdrawRequest } from "@/lib/expenses/commands/withdraw-request";
import { publishPolicy } from "@/lib/policy/publish-policy";
import {
  answer,
  createCompany,
  historyOf,
  inboxOf,
  kindsOf,
  line,
  SETUP,
  submit,
  TWO_STEP_RULES,
} from "../support/company";
import { useDatabase } from "../support/database";

useDatabase({ emptyForEach: false });
let company;
let assistant;
beforeAll(async () => {
  company = await createCompany();
  assistant = await personByToken(await issueToken(company.employee.id, { name: "Helper", assistant: true }));
});

const marksOf = async (request) =>
  (await historyOf(company.employee, request)).flatMap(({ type, assistant }) => (assistant ? type : []));
const concernsOf = async ({ id }) =>
  (await inboxOf(company.manager)).find(({ requestId }) => requestId === id).concerns;

test("an assistant's token cannot be made to decide or manage", async () => {
  const make = (scopes) =>
    createToken(
      company.admin,
      { name: "A", assistant: true, scopes, days: 7, password: SETUP.password },
      new Headers(),
    );
  for (const scope of ["decide", "manage"])
    await expect(make(["read", scope])).rejects.toThrow("An assistant's token cannot decide or manage.");
  await make(["read", "file"]);
  expect(await listTokens(company.admin)).toMatchObject([{ assistant: true }]);
});

test("of requests sent at once, only the assistant's goes to a person, who is told why", async () => {
  const script = await personByToken(await issueToken(company.employee.id, { name: "Script" }));
  const callers = [company.employee, assistant, script, company.colleague];
  const requests = await Promise.all(callers.map((caller) => submit(caller, "20.00")));
  expect(requests.map(({ status }) => status)).toEqual(["approved", "pending", "approved", "approved"]);
  expect(await Promise.all(requests.slice(0, 3).map(marksOf))).toEqual([[], ["submitted"], []]);
  expect(requests[1].question).toBe("Amount $20.00 is flagged “Filed by an assistant”. Do you approve?");
  expect(await concernsOf(requests[1])).toContainEqual({
    label: "Filed by an assistant",
    detail: expect.stringContaining("“Helper”"),
  });
});

test("a resubmission by an assistant is flagged, and stays so through an edit and a reopening", async () => {
  const { employee, manager } = company;
  const { id, version } = await answer(manager, await submit(employee, "1500.00"), "send_back", {
    comment: "Why?",
  });
  const again = await resubmitRequest(assistant, id, { version, title: "A trip", lines: [line("1400.00")] });
  const edited = await answer(manager, again, "edit", {
    lines: [{ id: again.lines[0].id, amount: "30.00" }],
  });
  const reopened = await reopenRequest(manager, id, { version: edited.version });
  expect([again, edited, reopened].map(kindsOf)).toEqual([["assistant"], ["assistant"], ["assistant"]]);
  await commentOnRequest(assistant, id, { comment: "Never mind" });
  await withdrawRequest(assistant, id, { version: reopened.version });
  expect(await marksOf(again)).toEqual(["resubmit", "comment", "withdraw"]);
});

test("only a policy that says so lets an assistant's request approve itself, and it still never looks fine", async () => {
  await publishPolicy(company.admin, { rules: TWO_STEP_RULES, reviewFindings: [] });
  expect((await submit(assistant, "20.00")).status).toBe("pending");
  await publishPolicy(company.admin, { rules: TWO_STEP_RULES, trustAssistants: true });
  const small = await submit(assistant, "20.00");
  expect([small.status, await marksOf(small)]).toEqual(["approved", ["submitted"]]);
  const concerns = await concernsOf(await submit(assistant, "1500.00"));
  expect(concerns.map(({ label }) => label)).toContain("Filed by an assistant");
});
