import { expect, test } from "vitest";
import { commentOnRequest } from "@/lib/expenses/commands/comment-on-request";
import { setPayerAccounts } from "@/lib/ledger/payouts/payment-details";
import { renewInvitation } from "@/lib/org/people/invite-person";
import { createCompany, submit } from "../support/company";
import { useDatabase } from "../support/database";

useDatabase();

test("a value that is not text is never turned into text", async () => {
  const { admin, employee, finance } = await createCompany();
  const { id } = await submit(employee, "1");
  const unprintable = { toString: 1 };
  for (const notAnId of [[id], unprintable])
    await expect(commentOnRequest(employee, notAnId, { comment: "Hi" })).rejects.toMatchObject({
      status: 404,
    });
  await expect(renewInvitation(admin, unprintable)).rejects.toMatchObject({ status: 404 });
  const sepa = { name: "Us", iban: "DE89370400440532013000", bic: unprintable };
  await expect(setPayerAccounts(finance, { sepa, nacha: null })).rejects.toMatchObject({
    errors: { "sepa.bic": "Enter the BIC." },
  });
});
