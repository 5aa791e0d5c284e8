import clsx from "clsx";
import { Bot } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { cancelInterruptAction } from "@/app/(dashboard)/agents/actions";
import type { InterruptView } from "@/lib/agents/schema";
import { questionNumber, visible } from "@/lib/agents/values/wording";
import { anyOf, t } from "@/lib/language";
import { useApi, useMe } from "../data/api";
import { useCommand } from "../data/use-command";
import { listNames } from "../requests/status";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { useHydrated } from "../ui/form";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { rich } from "../ui/rich";
import { Pending } from "../ui/rows";
import { Moment } from "../ui/values";
import { ActionCard, ToolName } from "./action-card";
import { QuestionHistory } from "./question-history";
import { QuestionStatus } from "./question-summary";
import { type Answering, useAnswering } from "./use-answering";

interface QuestionPanelProps {
  id: string;
  heading: "h1" | "h2";
  keysOff?: boolean;
  /** The viewer has answered, and the server has agreed. */
  onAnswered?(): void;
}

/** What is asked of the viewer or, for everyone else, who has the question or how it ended. */
function standingOf({ status, allowed, actions, holders, history }: InterruptView): {
  lead: string;
  note?: string;
} {
  if (status === "cancelled") return { lead: t("Cancelled. No answer is needed.") };
  if (status === "answered")
    return { lead: t("Answered by {name}", { name: history.at(-1)?.actor?.name ?? "" }) };
  if (allowed.includes("answer")) {
    const note = t("The agent acts on your answer at once, so it cannot be undone.");
    if (actions.length > 1)
      return {
        lead: t("Answer each of these {count} actions, then send your answers.", { count: actions.length }),
        note,
      };
    return {
      lead: actions[0]?.name === null ? t("The agent is waiting for your answer.") : t("Do you approve?"),
      note,
    };
  }
  if (holders.length === 0)
    return {
      lead: t("Nobody is left to answer it"),
      note: t("Its owner can cancel it, and have the agent ask someone else."),
    };
  return {
    lead: t("Waiting on {names}", {
      names: listNames(
        holders.map(({ name }) => name),
        anyOf,
      ),
    }),
  };
}

function CancelButton({ id, title }: InterruptView): ReactNode {
  const [asking, setAsking] = useState(false);
  const command = useCommand(id);
  const close = (): void => setAsking(false);
  return (
    <>
      <Button disabled={!useHydrated()} onClick={() => setAsking(true)}>
        {t("Cancel the question")}
      </Button>
      {asking && (
        <Dialog
          title={t("Cancel “{title}”", { title })}
          description={t("It leaves every inbox, and the agent is told that no answer will come.")}
          onClose={close}
        >
          {command.failure && <Notice tone="bad">{command.failure.detail}</Notice>}
          <div className="mt-4 flex flex-wrap justify-end gap-2">
            <Button onClick={close}>{t("Keep it")}</Button>
            <Button
              variant="danger"
              busy={command.pending}
              onClick={() => command.run(() => cancelInterruptAction(id), close)}
            >
              {t("Cancel the question")}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function SendBar({
  answering: { chosen, next, editing, busy, failure, send },
}: {
  answering: Answering;
}): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const isReady = next === -1 && editing === null;
  // After the last action's key, Enter sends them all.
  useEffect(() => {
    if (isReady) button.current?.focus();
  }, [isReady]);
  return (
    <div className="sticky bottom-14 grid gap-3 border-t bg-surface py-3 md:bottom-0">
      {" "}
      {failure && editing === null && <Notice tone="bad">{failure.detail}</Notice>}
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p aria-live="polite" className="text-soft">
          {t("{done} of {count} chosen. Nothing is sent yet.", {
            done: chosen.filter(Boolean).length,
            count: chosen.length,
          })}
        </p>
        <Button ref={button} variant="primary" busy={busy} disabled={!isReady} onClick={send}>
          {t("Send {count} answers", { count: chosen.length })}
        </Button>
      </div>
    </div>
  );
}

function Question({
  question,
  heading: Heading,
  keysOff,
  onAnswered,
}: Omit<QuestionPanelProps, "id"> & { question: InterruptView }): ReactNode {
  const { number, title, status, agent, ownerName, postedAt, actions, allowed, holders } = question;
  const { email } = useMe();
  const state = useAnswering(question, onAnswered);
  const answering = allowed.includes("answer") ? state : undefined;
  const { lead, note } = standingOf(question);
  const standsInFor = holders.find((holder) => holder.email === email)?.standsInFor;
  const strong = (words: string): ReactNode => <span className="font-medium text-ink">{words}</span>;
  return (
    <article aria-label={title} className="@container grid grid-cols-1 gap-6">
      <header className="grid grid-cols-1 gap-2">
        <p className="flex items-center gap-2 text-soft">
          <span className="figure">{questionNumber(number)}</span> <span>· {t("Agent's question")}</span>{" "}
          <QuestionStatus status={status} />
        </p>
        <div className="flex flex-wrap items-baseline justify-between gap-x-6">
          <Heading className="font-semibold text-xl tracking-tight wrap-anywhere">{title}</Heading>
          {actions.length === 1 && <ToolName name={actions[0]?.name} />}
        </div>
        <p className="flex gap-2 text-soft">
          <span className="grid size-6 shrink-0 place-items-center rounded-full border bg-raised">
            <Bot className="size-3.5" />
          </span>
          <span className="pt-0.5 wrap-anywhere">
            {rich("{agent} on behalf of {name}", { agent: strong(agent), name: strong(ownerName) })} ·{" "}
            <Moment at={postedAt} withTime />
          </span>
        </p>
      </header>

      <div className="grid grid-cols-1 gap-3">
        <section
          aria-label={t("Status")}
          aria-live="polite"
          className={clsx(
            "grid grid-cols-1 gap-0.5 rounded-xl border p-4",
            answering ? "border-accent/30 bg-accent-wash" : "bg-canvas",
          )}
        >
          <p className="font-semibold text-[15px] wrap-anywhere">{lead}</p>
          {standsInFor && (
            <p className="text-soft">{t("You are the stand-in for {name}.", { name: standsInFor })}</p>
          )}
          {note && <p className="text-soft">{note}</p>}
        </section>
        {[...actions.entries()].map(([index, action]) => (
          <ActionCard key={index} {...{ question, action, index, answering, keysOff }} />
        ))}
        {answering && actions.length > 1 && <SendBar answering={answering} />}
      </div>

      <Section title={t("History")} action={allowed.includes("cancel") && <CancelButton {...question} />}>
        <QuestionHistory question={question} />
        <details className="text-[13px] text-soft">
          <summary className="w-fit py-1 hover:text-ink">{t("Exactly what the agent sent")}</summary>
          <pre className="mt-1 whitespace-pre-wrap rounded-lg bg-raised p-3 text-xs wrap-anywhere">
            {visible(
              JSON.stringify(
                { threadId: question.threadId, interruptId: question.interruptId, value: question.value },
                null,
                2,
              ),
            )}
          </pre>
        </details>
      </Section>
    </article>
  );
}

/** An agent's question: who asks, what for, the ways to answer, and its history. All its text is shown as text. */
export function QuestionPanel({ id, ...props }: QuestionPanelProps): ReactNode {
  const { data: question, error } = useApi("/interrupts/{id}", { id });
  return question ? <Question key={id} question={question} {...props} /> : <Pending error={error} />;
}
