import type { ReactNode } from "react";
import type { InterruptSummary } from "@/lib/agents/schema";
import { questionNumber } from "@/lib/agents/values/wording";
import { type Phrase, phrase, say, t } from "@/lib/language";
import { Badge } from "../ui/badge";
import type { Tone } from "../ui/tone";
import { Moment } from "../ui/values";

const STATUSES: Record<InterruptSummary["status"], [Tone, Phrase]> = {
  pending: ["accent", phrase("Waiting")],
  answered: ["good", phrase("Answered")],
  cancelled: ["neutral", phrase("Cancelled")],
};

export function QuestionStatus({ status }: Pick<InterruptSummary, "status">): ReactNode {
  const [tone, label] = STATUSES[status];
  return <Badge tone={tone}>{say(label)}</Badge>;
}

/** What a row of a list says of a question. */
export function QuestionSummary({
  question,
  withStatus,
}: {
  question: InterruptSummary;
  withStatus: boolean;
}): ReactNode {
  const { title, number, agent, ownerName, status, postedAt, closedAt } = question;
  return (
    <span className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] justify-items-end gap-x-3 gap-y-0.5">
      <span className="w-full truncate font-medium">{title}</span>
      {withStatus ? (
        <QuestionStatus status={status} />
      ) : (
        <span className="figure text-[13px] text-soft">{questionNumber(number)}</span>
      )}
      <span className="w-full truncate text-[13px] text-soft">
        {withStatus && <span className="figure">{questionNumber(number)} · </span>}
        {t("{agent}, for {name}", { agent, name: ownerName })}
      </span>
      <span className="text-[13px] text-soft">
        <Moment at={closedAt ?? postedAt} />
      </span>
    </span>
  );
}
