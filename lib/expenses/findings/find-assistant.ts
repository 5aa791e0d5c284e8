import { phrase } from "@/lib/language";
import type { Finding } from "@/lib/policy/core/facts";
import type { RequestRecord } from "../model/record";

/** A request that an assistant has filed or resubmitted stays flagged, whoever changes it later. */
export function findAssistant(assistant: string | undefined, before: RequestRecord | null): Finding[] {
  if (assistant === undefined) return before?.facts.findings.filter(({ kind }) => kind === "assistant") ?? [];
  const evidence = phrase("“{assistant}” filed this in the requester's name. They may not have seen it.", {
    assistant,
  });
  return [{ kind: "assistant", evidence }];
}
