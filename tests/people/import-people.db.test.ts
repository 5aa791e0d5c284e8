import { expect, test } from "vitest";
import { listActivity } from "@/lib/audit/list-activity";
import { findInvitee } from "@/lib/auth/accept-invitation";
import { getRequest } from "@/lib/expenses/queries/get-request";
import { importPeople, previewPeopleImport } from "@/lib/org/people/import-people";
import { listPeople } from "@/lib/org/people/list-people";
import { change } from "../policy/support";
import { createCompany, submit, waitingOn } from "../support/company";
import { useDatabase } from "../support/database";
import { remembered } from "../workflow/rows";

useDatabase();
const company = remembered(createCompany);

const sheet = (...rows) => ({
  file: new File([["Name;E-mail;Reports to;Department;Roles", ...rows].join("\n")], "people.csv"),
});
const find = async (admin, q) => (await listPeople(admin, { q })).items[0];

/** Confirms every role change that the preview lists, or those of some people. */
async function confirming(admin, upload, ...emails) {
  const { roleChanges } = await previewPeopleImport(admin, upload);
  return {
    ...upload,
    confirmedRoles: JSON.stringify(
      roleChanges.filter(({ email }) => emails.length === 0 || emails.includes(email)),
    ),
  };
}

test("no role is given or taken unless the admin confirms it for that person", async () => {
  const { admin } = await company();
  const upload = sheet(
    "Olu Ade;olu@example.com;;;Administrator",
    "Emma Castillo;employee@example.com;;;Finance",
    "Farah Haddad;finance@example.com;;;Manager",
    "Tomas Lindqvist;treasury@example.com;;;employee",
  );
  const roles = async () =>
    Promise.all(
      ["olu@", "employee@", "finance@", "treasury@"].map(async (q) => (await find(admin, q)).roles.join()),
    );
  const { unconfirmedRoles, skipped } = await importPeople(admin, upload);
  expect(await roles()).toEqual(["", "", "finance", "finance"]);
  expect([unconfirmedRoles.map(({ name }) => name), skipped]).toEqual([
    ["Olu Ade", "Emma Castillo", "Tomas Lindqvist"],
    [],
  ]);

  const confirmed = await confirming(admin, upload, "employee@example.com", "treasury@example.com");
  // What was confirmed for Tomas did not mention this role.
  await change(admin, "treasury", { roles: ["finance", "auditor"] });
  await importPeople(admin, confirmed);
  expect(await roles()).toEqual(["", "finance", "finance", "auditor,finance"]);
});

test("people are invited and moved as previewed, cards follow, and the file again changes nothing", async () => {
  const { admin, employee, finance } = await company();
  const request = await submit(employee, "1500");
  const upload = sheet(
    "Bo Ek;BO@example.com;ann  ito;Legal;",
    "Ann Ito;ann@example.com;director@example.com;legal;Finance",
    "Emma Castillo;employee@example.com;Lena Brandt;;",
  );
  await expect(importPeople(finance, upload)).rejects.toMatchObject({ status: 403 });
  expect((await previewPeopleImport(admin, upload)).rows.map(({ isNew }) => isNew)).toEqual([
    true,
    true,
    false,
  ]);
  expect(await find(admin, "bo@")).toBeUndefined();

  const { invitations, ...counts } = await importPeople(admin, await confirming(admin, upload));
  expect(counts).toEqual({ updated: 1, unchanged: 0, skipped: [], unconfirmedRoles: [] });
  expect(await findInvitee(invitations[0].link.split("/").at(-1))).toMatchObject({ email: "bo@example.com" });
  expect(await find(admin, "bo@")).toMatchObject({
    manager: "ann@example.com",
    department: "Legal",
    joined: false,
  });
  expect(await find(admin, "ann@")).toMatchObject({ department: "Legal", roles: ["finance"] });
  expect(await find(admin, "employee@")).toMatchObject({ manager: "lead@example.com", department: "Sales" });
  expect(waitingOn(await getRequest(employee, request.id))).toEqual(["lead"]);
  expect(await importPeople(admin, upload)).toEqual({
    invitations: [],
    updated: 0,
    unchanged: 3,
    unconfirmedRoles: [],
    skipped: [],
  });
});

test("loops, unknown managers and namesakes are skipped with the reason, along with those who depend on them", async () => {
  const { admin } = await company();
  const { skipped, invitations } = await importPeople(
    admin,
    sheet(
      "A;a@example.com;b@example.com;;",
      "B;b@example.com;a@example.com;;",
      "C;c@example.com;a@example.com;;",
      "D;d@example.com;Nobody Known;;",
      "Lena Brandt;lena2@example.com;lena2@example.com;;",
      "E;e@example.com;Lena Brandt;;",
      "Diane Whitlock;director@example.com;employee@example.com;;",
    ),
  );
  expect(invitations.map(({ email }) => email)).toEqual(["lena2@example.com"]);
  expect(skipped.map(({ row }) => row)).toEqual([2, 3, 4, 5, 7, 8]);
  [/loop/, /loop|skipped/, /skipped/, /neither in this file/, /More than one/, /loop/].forEach(
    (reason, index) => {
      expect(skipped[index].reason).toMatch(reason);
    },
  );
});

test("an import cannot remove the last admin, and an admin's change to themselves is marked", async () => {
  const { admin } = await company();
  await expect(
    importPeople(admin, await confirming(admin, sheet("Adam Kowalski;admin@example.com;;;employee"))),
  ).rejects.toThrow("needs an admin");
  await importPeople(admin, sheet("Adam Kowalski;admin@example.com;lead@example.com;;"));
  expect((await listActivity(admin, { ownAccess: "true" })).items).toHaveLength(1);
});
