import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Action, Decision } from "@/lib/agents/values/question";
import { t } from "@/lib/language";
import { type Failure, invalidField } from "@/lib/platform/problem";
import { useShortcut } from "../shortcuts/use-shortcut";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Textarea } from "../ui/field";
import { Form, useHydrated } from "../ui/form";
import { Notice } from "../ui/notice";

interface MessageDialogProps {
  type: "reject" | "respond";
  isPlain: boolean;
  title: string;
  busy: boolean;
  failure: Failure | null;
  onDecide(decision: Decision): void;
  onClose(): void;
}

function MessageDialog({
  type,
  isPlain,
  title,
  busy,
  failure,
  onDecide,
  onClose,
}: MessageDialogProps): ReactNode {
  const [missing, setMissing] = useState<Failure | null>(null);
  const rejects = type === "reject";

  function submit(message: string): void {
    setMissing(rejects || message ? null : invalidField("message", t("Write a reply.")).failure);
    if (message) onDecide({ type, message });
    else if (rejects) onDecide({ type });
  }

  return (
    <Dialog
      title={rejects ? t("Reject “{title}”", { title }) : t("Reply to “{title}”", { title })}
      description={
        rejects
          ? t("The agent does not do it, and reads your reason.")
          : isPlain
            ? t("The agent reads your reply, and goes on from there.")
            : t("The agent skips this action, and takes your reply as its result.")
      }
      onClose={onClose}
    >
      <Form
        failure={missing ?? failure}
        // A form sends its line breaks as CRLF.
        onSubmit={({ message = "" }) => submit(message.replaceAll("\r\n", "\n").trim())}
        footer={
          <>
            <Button onClick={onClose}>{t("Cancel")}</Button>
            <Button type="submit" variant={rejects ? "danger" : "primary"} busy={busy}>
              {rejects ? t("Reject") : t("Reply")}
            </Button>
          </>
        }
      >
        <Field name="message" label={rejects ? t("Reason (optional)") : t("Reply")}>
          <Textarea />
        </Field>
      </Form>
    </Dialog>
  );
}

interface DecisionButtonsProps extends Pick<MessageDialogProps, "title" | "busy" | "failure" | "onDecide"> {
  action: Action;
  takesKeys: boolean;
  onEdit(): void;
}

/** A button and a key for each answer that the agent allows. A plain question is answered with yes or no. */
export function DecisionButtons({ action, takesKeys, onEdit, ...sending }: DecisionButtonsProps): ReactNode {
  const { busy, failure, onDecide } = sending;
  const [writing, setWriting] = useState<MessageDialogProps["type"] | null>(null);
  const isPlain = action.name === null;
  const can = (type: Decision["type"]): boolean => action.allowed.includes(type);
  const approve = (): void => onDecide({ type: "approve" });
  const reject = (): void => (isPlain ? onDecide({ type: "reject" }) : setWriting("reject"));
  const ignore = (): void => onDecide({ type: "ignore" });
  const reply = (): void => setWriting("respond");
  useShortcut("a", takesKeys && can("approve") && approve);
  useShortcut("r", takesKeys && (can("reject") ? reject : can("ignore") && ignore));
  useShortcut("e", takesKeys && can("edit") && onEdit);
  useShortcut("s", takesKeys && can("respond") && reply);
  // The second half of a double click would land on the next action or card.
  const once =
    (act: () => void) =>
    (event: { detail: number }): void => {
      if (event.detail <= 1) act();
    };
  const half = "max-sm:basis-[calc(50%-0.25rem)]";
  return (
    <>
      <fieldset disabled={!useHydrated()} className="flex min-w-0 flex-wrap gap-2">
        {can("approve") && (
          <Button
            variant="primary"
            icon={Check}
            busy={busy && !writing}
            className={half}
            onClick={once(approve)}
          >
            {isPlain ? t("Yes") : t("Approve")}
          </Button>
        )}
        {can("reject") && (
          <Button icon={X} className={half} onClick={once(reject)}>
            {isPlain ? t("No") : t("Reject")}
          </Button>
        )}
        {can("ignore") && (
          <Button icon={X} className={half} onClick={once(ignore)}>
            {t("Ignore")}
          </Button>
        )}
        {can("edit") && <Button onClick={onEdit}>{t("Edit")}</Button>}
        {can("respond") && <Button onClick={reply}>{t("Reply")}</Button>}
      </fieldset>
      {failure && !writing && <Notice tone="bad">{failure.detail}</Notice>}
      {writing && (
        <MessageDialog {...sending} type={writing} isPlain={isPlain} onClose={() => setWriting(null)} />
      )}
    </>
  );
}
