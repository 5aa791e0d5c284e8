import clsx from "clsx";
import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { ButtonLink } from "../ui/button";
import { Pending, ShowMore } from "../ui/rows";
import { GroupHeading, keepInView, showInPlace } from "../ui/side-list";
import { inboxKeyOf } from "./in-inbox";
import { QuestionSummary } from "./question-summary";
import type { InboxQuestions } from "./use-inbox-questions";

interface QuestionGroupProps {
  questions: InboxQuestions;
  waiting: boolean;
  shownKey: string | undefined;
  onShow(key: string): void;
}

/** Agents' questions in the inbox. They have no tick box, because each is answered by itself. */
export function QuestionGroup({
  questions: { list, shown },
  waiting,
  shownKey,
  onShow,
}: QuestionGroupProps): ReactNode {
  if (list.error && !list.items) return <Pending error={list.error} />;
  if (shown.length === 0) return null;
  const title = t("Agents' questions");
  return (
    <>
      <GroupHeading title={title} count={waiting ? shown.length : undefined}>
        {!waiting && (
          <ButtonLink href="/agents" variant="quiet">
            {t("See all")}
          </ButtonLink>
        )}
      </GroupHeading>
      <ul aria-label={title}>
        {shown.map((question) => {
          const key = inboxKeyOf(question);
          return (
            <li
              key={key}
              ref={key === shownKey ? keepInView : undefined}
              className={clsx("border-b", key === shownKey ? "lg:bg-accent-wash" : "hover:bg-canvas")}
            >
              <a
                href={`/agents/${question.id}`}
                aria-current={key === shownKey || undefined}
                onClick={showInPlace(() => onShow(key))}
                className="flex gap-3 px-4 py-3 -outline-offset-2"
              >
                {waiting && <Bot className="mt-0.5 size-4 shrink-0 text-soft" />}
                <QuestionSummary question={question} withStatus={false} />
              </a>
            </li>
          );
        })}
      </ul>
      {waiting && <ShowMore list={list} />}
    </>
  );
}
