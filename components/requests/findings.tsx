import type { ReactNode } from "react";
import { FINDING_LABELS } from "@/lib/policy/core/describe-policy";
import type { RequestView } from "@/lib/requests/view-schema";
import { Notice } from "../ui/notice";

export function Findings({ findings }: Pick<RequestView, "findings">): ReactNode {
  return findings.map(({ kind, evidence }) => (
    <Notice key={`${kind} ${evidence}`} tone="warn">
      <strong className="font-semibold">{FINDING_LABELS[kind]}:</strong> {evidence}
    </Notice>
  ));
}
