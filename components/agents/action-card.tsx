import clsx from "clsx";
import type { ReactNode } from "react";
import type { InterruptView } from "@/lib/agents/schema";
import type { Action, Decision } from "@/lib/agents/values/question";
import { inWords, visible } from "@/lib/agents/values/wording";
import { t } from "@/lib/language";
import { Button } from "../ui/button";
import { ArgumentValues } from "./argument-values";
import { ArgumentsForm } from "./arguments-form";
import { DecisionButtons } from "./decision-buttons";
import { DecisionNote } from "./decision-note";
import type { Answering } from "./use-answering";

interface ActionCardProps {
  question: InterruptView;
  action: Action;
  index: number;
  /** Absent for someone who cannot answer. */
  answering?: Answering;
  keysOff?: boolean;
}

/** The tool's exact name, since two names can read alike in words. */
export function ToolName({ name }: { name?: string | null }): ReactNode {
  return name && <code className="text-soft text-xs wrap-anywhere">{visible(name)}</code>;
}

/** A key must not answer an action that is out of sight. */
function bringIntoView(action: HTMLElement | null): void {
  action?.scrollIntoView({ block: "nearest" });
}

/** One thing that the agent wants to do: why, with what, and the ways to answer. */
export function ActionCard({ question, action, index, answering, keysOff }: ActionCardProps): ReactNode {
  const { name, args, schema } = action;
  const isOneOfMany = question.actions.length > 1;
  const title = name === null ? question.title : inWords(name);
  const description = visible(action.description ?? "").trim();
  const decision: Decision | undefined = question.decisions?.[index] ?? answering?.chosen[index];
  const editing = answering?.editing === index;
  const isNext = answering?.next === index;
  const sending = {
    busy: answering?.busy ?? false,
    failure: (!isOneOfMany || editing ? answering?.failure : null) ?? null,
  };
  const form = { ...sending, schema, path: `decisions.${index}.args` };
  return (
    <section
      ref={isNext && index > 0 ? bringIntoView : undefined}
      aria-label={isOneOfMany ? `${index + 1}. ${title}` : t("Details")}
      className={clsx(
        "panel scroll-mb-36 divide-y overflow-hidden empty:hidden md:scroll-mb-20",
        isNext && "border-accent/30",
      )}
    >
      {(isOneOfMany || (description && description !== title)) && (
        <div className="grid grid-cols-1 gap-1 px-4 py-3 wrap-anywhere">
          {isOneOfMany && (
            <div className="flex flex-wrap items-baseline justify-between gap-x-4">
              <p className="font-semibold">
                <span className="figure font-normal text-soft">{index + 1}.</span> {title}
              </p>
              <ToolName name={name} />
            </div>
          )}
          {description && <p className="whitespace-pre-wrap">{description}</p>}
        </div>
      )}
      {editing ? (
        <ArgumentsForm
          {...form}
          args={decision?.type === "edit" ? decision.args : args}
          confirm={t("Approve with changes")}
          onSubmit={(edited) => answering.choose(index, { type: "edit", args: edited })}
          onCancel={() => answering.edit(null)}
        />
      ) : (
        <ArgumentValues args={decision?.type === "edit" ? decision.args : args} />
      )}
      {decision && !editing && (
        <div className="flex items-start justify-between gap-3 bg-canvas px-4 py-3">
          <DecisionNote action={action} decision={decision} unsent={Boolean(answering)} />
          {answering && (
            <Button className="-my-2 md:-my-1" onClick={() => answering.choose(index, undefined)}>
              {t("Change")}
            </Button>
          )}
        </div>
      )}
      {answering && action.allowed.includes("fill") ? (
        <ArgumentsForm
          {...form}
          args={{}}
          confirm={t("Send the answer")}
          onSubmit={(filled) => answering.choose(index, { type: "fill", args: filled })}
        />
      ) : (
        answering &&
        !decision &&
        !editing && (
          <div className={clsx("grid grid-cols-1 gap-3 px-4 py-3", isNext ? "bg-accent-wash" : "bg-canvas")}>
            <DecisionButtons
              {...{ action, title, ...sending }}
              takesKeys={isNext && !keysOff && answering.editing === null}
              onEdit={() => answering.edit(index)}
              onDecide={(chosen) => answering.choose(index, chosen)}
            />
          </div>
        )
      )}
    </section>
  );
}
