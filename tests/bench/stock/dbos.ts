// The other baseline: the same loop as a DBOS workflow, with the same rows.
import { randomUUID } from "node:crypto";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { amountOf, saveDecision, saveSubmission } from "./approvals";

const WEEK_SECONDS = 7 * 86_400;

const approval = DBOS.registerWorkflow(
  async (amount: number) => {
    if (amount <= 100_000) return "Auto-approved (Small amount)";
    return (await DBOS.recv("decision", WEEK_SECONDS)) ? "Approved by manager" : "Rejected by manager";
  },
  { name: "approval" },
);

export async function startDbos(systemDatabaseUrl: string) {
  DBOS.setConfig({
    name: "baseline",
    systemDatabaseUrl,
    systemDatabasePoolSize: 12,
    logLevel: "error",
    runAdminServer: false,
  });
  await DBOS.launch();
  // A result that is awaited in the same process needs no polling, which favours this baseline.
  const running = new Map();
  return {
    async submit(who, input) {
      const id = randomUUID();
      running.set(id, await DBOS.startWorkflow(approval, { workflowID: id })(amountOf(input)));
      return saveSubmission(id, `${who}@example.com`, input, "Do you approve?");
    },
    async approve(who, { id }) {
      await DBOS.send(id, true, "decision");
      const outcome = await running.get(id).getResult();
      running.delete(id);
      return saveDecision(id, `${who}@example.com`, outcome);
    },
    stop: () => DBOS.shutdown(),
  };
}
