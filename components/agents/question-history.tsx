import clsx from "clsx";
import { Bell, Bot, Check, type LucideIcon, Undo2, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import type { InterruptView } from "@/lib/agents/schema";
import { inWords } from "@/lib/agents/values/wording";
import { allOf, t } from "@/lib/language";
import { listNames } from "../requests/status";
import { TONES, type Tone } from "../ui/tone";
import { Moment } from "../ui/values";
import { ArgumentChanges } from "./argument-values";

type Entry = InterruptView["history"][number];

const MARKS: Record<Entry["type"], [LucideIcon, Tone]> = {
  asked: [Bot, "neutral"],
  rerouted: [UserRound, "neutral"],
  reminded: [Bell, "neutral"],
  answered: [Check, "good"],
  cancelled: [Undo2, "neutral"],
};

function tell(
  { type, actor, onBehalfOf, people }: Entry,
  { agent, tokenName, ownerName }: InterruptView,
): string {
  const names = listNames(
    people.map(({ name }) => name),
    allOf,
  );
  const name = actor?.name ?? "";
  switch (type) {
    case "asked":
      return t("{agent} asked {names}, with {name}'s token “{tokenName}”", { agent, names, name, tokenName });
    case "rerouted":
      return names ? t("It is now with {names}", { names }) : t("Nobody is left to answer it");
    case "reminded":
      return t("A reminder went to {names}", { names });
    case "answered":
      return onBehalfOf
        ? t("{name} answered on behalf of {other}", { name, other: onBehalfOf.name })
        : t("{name} answered", { name });
    case "cancelled":
      return actor
        ? t("Cancelled by {name} or their agent", { name })
        : t("Cancelled, because {name} was deactivated", { name: ownerName });
  }
}

function Edits({ question: { actions, decisions } }: { question: InterruptView }): ReactNode {
  return [...actions.entries()].map(([index, { name, args }]) => {
    const decision = decisions?.[index];
    return (
      decision?.type === "edit" && (
        <div key={index} className="mt-1">
          {actions.length > 1 && (
            <p className="font-medium text-[13px] wrap-anywhere">{`${index + 1}. ${inWords(name ?? "")}`}</p>
          )}
          <ArgumentChanges before={args} after={decision.args} />
        </div>
      )
    );
  });
}

export function QuestionHistory({ question }: { question: InterruptView }): ReactNode {
  return (
    <ul aria-label={t("Events")}>
      {[...question.history.entries()].map(([index, entry]) => {
        const [Icon, tone] = MARKS[entry.type];
        return (
          <li
            key={index}
            className="relative flex gap-3 pb-4 before:absolute before:top-6 before:bottom-0 before:left-3 before:border-l last:before:hidden"
          >
            <span className={clsx("grid size-6 shrink-0 place-items-center rounded-full", TONES[tone])}>
              <Icon className="size-3.5" />
            </span>
            <div className="min-w-0 flex-1 pt-0.5">
              <div className="flex justify-between gap-x-4 text-soft max-sm:flex-col">
                <p className="wrap-anywhere">{tell(entry, question)}</p>
                <span className="text-[13px]">
                  <Moment at={entry.at} withTime />
                </span>
              </div>
              {entry.type === "answered" && <Edits question={question} />}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
