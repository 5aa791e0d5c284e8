import type { ReactNode } from "react";
import {
  decideAction,
  finishAction,
  releaseAction,
  reopenAction,
  withdrawAction,
} from "@/app/(dashboard)/requests/actions";
import type { RequestView } from "@/lib/expenses/queries/view-schema";
import { formatMoney } from "@/lib/language/format-money";
import { type Phrase, phrase } from "@/lib/language/phrase";
import { currentLocale, say, t } from "@/lib/language/translate";
import { invalidField } from "@/lib/platform/problem";
import { PersonSelect } from "../../people/person-select";
import { Field, Textarea } from "../../ui/field";
import { FormDialog } from "../../ui/form-dialog";
import { Findings } from "../findings";
import { asLastAnswer } from "./last-action";
import type { OnAnswered } from "./use-announce";

interface Wording {
  action: typeof decideAction;
  confirm: Phrase;
  done: Phrase;
  description: Phrase;
  label: Phrase;
  required?: Phrase;
}

const ANSWERS = {
  approve: {
    action: decideAction,
    confirm: phrase("Approve"),
    done: phrase("Approved"),
    description: phrase("Nothing is decided until you confirm."),
    label: phrase("Note (optional)"),
  },
  finish: {
    action: finishAction,
    confirm: phrase("Resubmit"),
    done: phrase("Resubmitted"),
    description: phrase("It goes back to an approver exactly as it stands."),
    label: phrase("Note (optional)"),
  },
  reject: {
    action: decideAction,
    confirm: phrase("Reject"),
    done: phrase("Rejected"),
    description: phrase("The requester sees your reason."),
    label: phrase("Reason (optional)"),
  },
  send_back: {
    action: decideAction,
    confirm: phrase("Send back"),
    done: phrase("Sent back"),
    description: phrase("The requester can change it and resubmit. Approvals so far are void once they do."),
    label: phrase("Question"),
    required: phrase("Say what you need from them."),
  },
  reassign: {
    action: decideAction,
    confirm: phrase("Reassign"),
    done: phrase("Reassigned"),
    description: phrase("They decide this step instead."),
    label: phrase("Note (optional)"),
  },
  withdraw: {
    action: withdrawAction,
    confirm: phrase("Withdraw"),
    done: phrase("Withdrew"),
    description: phrase("It leaves the approver's inbox, and cannot be brought back."),
    label: phrase("Note (optional)"),
  },
  reopen: {
    action: reopenAction,
    confirm: phrase("Reopen"),
    done: phrase("Reopened"),
    description: phrase("The last decision is taken back, and an approver is asked. The history keeps both."),
    label: phrase("Reason"),
  },
  release: {
    action: releaseAction,
    confirm: phrase("Release the rest of"),
    done: phrase("Closed"),
    description: phrase("What no claim has drawn goes back to the budget, and can no longer be claimed."),
    label: phrase("Note (optional)"),
  },
} satisfies Record<string, Wording>;

export type DialogAnswer = keyof typeof ANSWERS;

interface AnswerDialogProps {
  type: DialogAnswer;
  request: RequestView;
  onAnswered: OnAnswered;
  onClose(): void;
}

/** Any answer that takes a few words before it is sent. */
export function AnswerDialog({ type, request, onAnswered, onClose }: AnswerDialogProps): ReactNode {
  const { action, confirm, done, description, label, required }: Wording = ANSWERS[type];
  const locale = currentLocale();
  return (
    <FormDialog
      title={`${say(confirm)} “${request.title}”`}
      description={
        type === "withdraw" && request.status === "approved"
          ? t("Its automatic approval is taken back, and it will not be paid. This cannot be undone.")
          : say(description)
      }
      confirm={
        type === "approve"
          ? t("Approve {amount}", { amount: formatMoney(request.total, locale) })
          : type === "release"
            ? t("Release")
            : say(confirm)
      }
      danger={type === "reject" || type === "withdraw"}
      onClose={onClose}
      submit={(values) => {
        if (required && !values.comment?.trim()) throw invalidField("comment", say(required));
        return asLastAnswer(request, action(request.id, { ...values, type, version: request.version }));
      }}
      onDone={(result) => {
        onClose();
        onAnswered(say(done), result);
      }}
    >
      {type === "approve" && <Findings findings={request.findings} />}
      {type === "reassign" && (
        <Field name="to" label={t("To")}>
          <PersonSelect none={t("Choose a person")} except={[request.requester]} />
        </Field>
      )}
      <Field name="comment" label={say(label)}>
        <Textarea />
      </Field>
    </FormDialog>
  );
}
