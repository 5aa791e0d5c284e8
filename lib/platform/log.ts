import pino from "pino";
import { Problem } from "./problem";
import { processWide } from "./process-wide";

export const log = processWide("log", () => pino({ base: null }));

/** Passes a refusal on. Anything else is logged and replaced, because its message is not meant for users. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  log.error({ err: error }, "Unexpected error");
  return new Problem("server_error", "The server could not finish that. Try again in a moment.");
}
