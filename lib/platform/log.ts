import pino from "pino";
import { t } from "@/lib/language";
import { calls } from "./call";
import { type DatabaseFailure, databaseFailureOf } from "./database-failure";
import { Problem } from "./problem";
import { processWide } from "./process-wide";

/** Leaves out an error's other fields, where database drivers put the values of a row or a connection. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    message: error.message,
    stack: error.stack,
  };
}

export const log = processWide("log", () =>
  pino({
    base: null,
    serializers: { err: describeError },
    mixin: () => ({ requestId: calls.getStore()?.id }),
  }),
);

const DATABASE_FAILURES: Record<DatabaseFailure, () => string> = {
  commit_unanswered: () =>
    t("The database stopped answering, so that may or may not have been saved. Check before you try again."),
  disk_full: () => t("The server's disk is full, so that was not saved. Tell an admin, then try again."),
  busy: () => t("The database is busy. Try again in a moment."),
  unreachable: () => t("The database is not answering. Try again in a moment. It is safe to try twice."),
};

/** The caller left while its body was being read, as a browser does when it moves on. Nothing is at fault. */
export function isCutOff(error: unknown): boolean {
  return (
    error instanceof Error && error.message === "aborted" && "code" in error && error.code === "ECONNRESET"
  );
}

/** Passes a refusal on. Anything else is logged and replaced, because its message is not meant for users. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (isCutOff(error)) return new Problem("invalid", t("The input is invalid."));
  log.error({ err: error }, "Unexpected error");
  const failure = databaseFailureOf(error);
  if (failure) return new Problem("unavailable", DATABASE_FAILURES[failure]());
  return new Problem(
    "server_error",
    t("The server could not finish that. Try again in a moment. (Reference {id})", {
      id: calls.getStore()?.id ?? "none",
    }),
  );
}
