import { unstable_isUnrecognizedActionError as isUnrecognizedAction } from "next/navigation";
import { t } from "@/lib/language";
import { type Failure, Problem } from "@/lib/platform/problem";

export function toFailure(error: unknown): Failure {
  if (error instanceof Problem) return error.failure;
  const detail = isUnrecognizedAction(error)
    ? t("Countersign was upgraded while this page was open. Copy what you typed, then reload.")
    : t("The server did not answer. Check your connection, then try again.");
  return { code: "server_error", detail };
}
