import type { ReactNode } from "react";
import type { Action, Decision } from "@/lib/agents/values/question";
import { visible } from "@/lib/agents/values/wording";
import { type Phrase, phrase, say, t } from "@/lib/language";
import { Badge } from "../ui/badge";
import type { Tone } from "../ui/tone";
import { ArgumentChanges, ArgumentValues, plainValue } from "./argument-values";

const OUTCOMES: Record<Decision["type"], [Tone, Phrase]> = {
  approve: ["good", phrase("Approved")],
  edit: ["good", phrase("Edited and approved")],
  reject: ["bad", phrase("Rejected")],
  respond: ["accent", phrase("Replied")],
  ignore: ["neutral", phrase("Ignored")],
  fill: ["good", phrase("Answered")],
};

interface DecisionNoteProps {
  action: Action;
  decision: Decision;
  unsent: boolean;
}

/** What was said to one action, with the words or the changes that came with it. */
export function DecisionNote({ action, decision, unsent }: DecisionNoteProps): ReactNode {
  const [tone, label] = OUTCOMES[decision.type];
  const isYesOrNo = action.name === null && (decision.type === "approve" || decision.type === "reject");
  return (
    <div className="grid min-w-0 grid-cols-1 justify-items-start gap-1.5">
      <p className="flex flex-wrap items-center gap-x-2 text-[13px] text-soft">
        <Badge tone={tone}>{isYesOrNo ? plainValue(decision.type === "approve") : say(label)}</Badge>
        {unsent && t("Not sent yet")}
      </p>
      {decision.type === "edit" && <ArgumentChanges before={action.args} after={decision.args} />}
      {decision.type === "fill" && (
        <div className="panel w-full">
          <ArgumentValues args={decision.args} />
        </div>
      )}
      {"message" in decision && decision.message && (
        <p className="whitespace-pre-wrap rounded-lg bg-raised px-3 py-2 wrap-anywhere">
          {visible(decision.message)}
        </p>
      )}
    </div>
  );
}
