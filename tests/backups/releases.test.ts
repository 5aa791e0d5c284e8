// A failure here means that people's backups would not open. Fix the product, never the fixture.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { restore } from "@/bin/restore";
import { answerInterrupt } from "@/lib/agents/answer-interrupt";
import { verifyBundle } from "@/lib/audit/verify/verify-bundle";
import { withdrawRequest } from "@/lib/expenses/commands/withdraw-request";
import { listRequests } from "@/lib/expenses/queries/list-requests";
import { downloadPayout } from "@/lib/ledger/payouts/close-payout";
import { listPayouts } from "@/lib/ledger/payouts/read-payouts";
import { db } from "@/lib/platform/database/database";
import { download } from "../audit/support";
import { answer, everyone, waitingOn } from "../support/company";
import { itemsOf } from "../unfiled/support";
import { inside, MIGRATIONS, useScratch } from "./support";

const scratch = useScratch();
const FOLDER = join(import.meta.dirname, "fixtures");
const COUNTS = {
  "0.1.0.backup": { requests: 26, receipts: 33, questions: 0 },
  "0.2.0.backup": { requests: 99, receipts: 41, questions: 1 },
};

describe.each(readdirSync(FOLDER))("the demo, as backed up in %s", (file) => {
  test.each(["embedded", "server"])("opens whole on the %s database", async (kind) => {
    const install = await scratch.install(kind);
    await restore(install, join(FOLDER, file), MIGRATIONS);
    await inside(install, async () => {
      const people = await everyone();
      // The bundle checks every history, and every receipt against its hash.
      const { counts, flaws } = await verifyBundle(await download(people.auditor));
      expect(flaws).toEqual([]);
      const { questions, ...expected } = COUNTS[file];
      expect(counts).toMatchObject(expected);

      // Unfiled has just the receipts and card transactions that no live request has, unless their card has no holder.
      const live = { status: { notIn: ["rejected", "withdrawn"] } };
      const filed = await db().line.findMany({ where: { request: live } });
      const held = filed.flatMap(({ receiptIds, cardLineId }) => [...receiptIds, cardLineId]);
      const stored = [
        ...(await db().receipt.findMany()),
        ...(await db().cardLine.findMany({ where: { open: true, personId: { not: null } } })),
      ];
      const unfiled = [];
      for (const person of Object.values(people))
        for (const { cardLine, receipt } of await itemsOf(person))
          unfiled.push(...[cardLine, receipt].flatMap((part) => part?.id ?? []));
      expect(unfiled.length).toBeGreaterThan(0);
      expect(unfiled.sort()).toEqual(
        stored
          .map(({ id }) => id)
          .filter((id) => !held.includes(id))
          .sort(),
      );

      const [payout] = (await listPayouts(people.finance, {})).items;
      expect(await (await downloadPayout(people.finance, payout.id)).text()).toContain(`P${payout.number}-1`);

      const { items } = await listRequests(people.auditor, { status: "pending" });
      expect(items.length).toBeGreaterThan(0);
      for (const request of items) {
        const { id, version, requester, missingRates } = request;
        const ended =
          missingRates.length > 0
            ? await withdrawRequest(people[requester.split("@")[0]], id, { version })
            : await answer(people[waitingOn(request)[0]], request, "reject");
        expect(ended.waitingOn).toEqual([]);
      }

      const asked = await db().interrupt.findMany({ where: { status: "pending" } });
      expect(asked).toHaveLength(questions);
      const resume = { decisions: [{ type: "approve" }] };
      for (const { id } of asked)
        expect(await answerInterrupt(people.manager, id, { resume })).toMatchObject({
          status: "answered",
          resume,
        });
    });
  });
});
