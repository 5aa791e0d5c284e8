import type { ReactNode } from "react";
import {
  decideAction,
  finishAction,
  releaseAction,
  reopenAction,
  withdrawAction,
} from "@/app/(dashboard)/requests/actions";
import { formatMoney } from "@/lib/money/format-money";
import { invalidField } from "@/lib/platform/problem";
import type { RequestView } from "@/lib/requests/view-schema";
import { PersonSelect } from "../../people/person-select";
import { useLocale } from "../../shell/locale";
import { Field, Textarea } from "../../ui/field";
import { FormDialog } from "../../ui/form-dialog";
import { Findings } from "../findings";
import type { OnAnswered } from "./use-announce";

interface Wording {
  action: typeof decideAction;
  confirm: string;
  done: string;
  description: string;
  label: string;
  required?: string;
}

const ANSWERS = {
  approve: {
    action: decideAction,
    confirm: "Approve",
    done: "Approved",
    description: "Nothing is decided until you confirm.",
    label: "Note (optional)",
  },
  finish: {
    action: finishAction,
    confirm: "Resubmit",
    done: "Resubmitted",
    description: "It goes back to an approver exactly as it stands.",
    label: "Note (optional)",
  },
  reject: {
    action: decideAction,
    confirm: "Reject",
    done: "Rejected",
    description: "The requester sees your reason.",
    label: "Reason (optional)",
  },
  send_back: {
    action: decideAction,
    confirm: "Send back",
    done: "Sent back",
    description: "The requester can change it and resubmit. Approvals so far are void once they do.",
    label: "Question",
    required: "Say what you need from them.",
  },
  reassign: {
    action: decideAction,
    confirm: "Reassign",
    done: "Reassigned",
    description: "They decide this step instead.",
    label: "Note (optional)",
  },
  withdraw: {
    action: withdrawAction,
    confirm: "Withdraw",
    done: "Withdrew",
    description: "It leaves the approver's inbox, and cannot be brought back.",
    label: "Note (optional)",
  },
  reopen: {
    action: reopenAction,
    confirm: "Reopen",
    done: "Reopened",
    description: "The last decision is taken back, and an approver is asked. The history keeps both.",
    label: "Reason",
    required: "Say why it is being reopened.",
  },
  release: {
    action: releaseAction,
    confirm: "Release the rest of",
    done: "Closed",
    description: "What no claim has drawn goes back to the budget, and can no longer be claimed.",
    label: "Note (optional)",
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
  const locale = useLocale();
  return (
    <FormDialog
      title={`${confirm} “${request.title}”`}
      description={description}
      confirm={
        type === "approve"
          ? `Approve ${formatMoney(request.total, locale)}`
          : type === "release"
            ? "Release"
            : confirm
      }
      danger={type === "reject" || type === "withdraw"}
      onClose={onClose}
      submit={(values) => {
        if (required && !values.comment?.trim()) throw invalidField("comment", required);
        return action(request.id, { ...values, type, version: request.version });
      }}
      onDone={(result) => {
        onClose();
        onAnswered(done, result);
      }}
    >
      {type === "approve" && <Findings findings={request.findings} />}
      {type === "reassign" && (
        <Field name="to" label="To">
          <PersonSelect none="Choose a person" except={[request.requester]} />
        </Field>
      )}
      <Field name="comment" label={label}>
        <Textarea />
      </Field>
    </FormDialog>
  );
}
