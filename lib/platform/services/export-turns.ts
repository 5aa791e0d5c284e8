import pLimit from "p-limit";
import { processWide } from "../process-wide";
import { startPacing } from "./pace";

export const EXPORTS_AT_ONCE = 2;

const turns = processWide("export turns", () => ({ limit: pLimit(EXPORTS_AT_ONCE), pace: startPacing() }));

/** Makes one piece of a file. Exports take turns piece by piece, so neither a long one nor a slow reader holds up the rest. */
export function inExportTurn<Value>(step: () => Promise<Value>): Promise<Value> {
  return turns.limit(async () => {
    await turns.pace();
    return step();
  });
}
