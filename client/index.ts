export type { Card } from "./cards.js";
export { type Connection, CountersignError } from "./http.js";
export { CancelledError, cancelApprovals, type Options, runWithApprovals } from "./run.js";
