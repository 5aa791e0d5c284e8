import { type ReactNode, useState } from "react";
import { answerEmailChangeAction, confirmRecoveryAction } from "@/app/(dashboard)/people/actions";
import type { AccountChecks } from "@/lib/auth/account-checks";
import { anyOf, t } from "@/lib/language";
import { useMe } from "../data/api";
import { ConfirmPasswordField } from "../entry/credential-fields";
import { listNames } from "../requests/status";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/form-dialog";
import { Notice } from "../ui/notice";
import { whoConfirms } from "./who-confirms";

function Check({ text, children }: { text: string; children: ReactNode }): ReactNode {
  return (
    <Notice tone="warn">
      <div className="flex flex-wrap items-center gap-2">
        <p className="min-w-0 flex-1 basis-64 break-words">{text}</p>
        {children}
      </div>
    </Notice>
  );
}

function Recovery({ check }: { check: AccountChecks["recoveries"][number] }): ReactNode {
  const { email, name, adminName, holdId, canConfirm, confirmers } = check;
  // Kept from when the dialog opened, so that a later use of a link is not confirmed unseen.
  const [seen, setSeen] = useState<string | null>(null);
  const text =
    useMe().email === email
      ? t(
          "Your decisions, bank changes and new tokens are on hold until a second person confirms that you have your account back.",
        )
      : t(
          "The account of {name} was recovered with a link from {adminName}. It is on hold until a second person confirms that they have it.",
          { name, adminName },
        );
  return (
    <Check text={canConfirm ? text : `${text} ${whoConfirms(confirmers)}`}>
      {canConfirm && <Button onClick={() => setSeen(holdId)}>{t("Check and confirm")}</Button>}
      {seen && (
        <FormDialog
          title={t("Does {name} have their account back?", { name })}
          description={t(
            "Ask {name} in person or by phone. Confirm only if they opened the link and chose the new password themselves, and it still works.",
            { name },
          )}
          confirm={t("Yes, I have asked them")}
          submit={() => confirmRecoveryAction(email, { holdId: seen })}
          onClose={() => setSeen(null)}
        />
      )}
    </Check>
  );
}

function EmailChange({ check }: { check: AccountChecks["emailChanges"][number] }): ReactNode {
  const { email, name, adminName, newEmail, canConfirm, confirmers } = check;
  const [answer, setAnswer] = useState<{ email: string; accept: boolean } | null>(null);
  return (
    <Check
      text={t("{adminName} asked to change the email of {name} to {newEmail}. {names} must confirm it.", {
        adminName,
        name,
        newEmail,
        names: listNames(confirmers, anyOf) || name,
      })}
    >
      {canConfirm && (
        <Button onClick={() => setAnswer({ email: newEmail, accept: true })}>{t("Confirm new email")}</Button>
      )}
      <Button onClick={() => setAnswer({ email: newEmail, accept: false })}>{t("Keep old email")}</Button>
      {answer && (
        <FormDialog
          title={t("Change email for {name}", { name })}
          description={t(
            "{name} will sign in with {email}. Whoever reads that mailbox can reset their password.",
            { name, email: answer.accept ? answer.email : email },
          )}
          confirm={answer.accept ? t("Confirm new email") : t("Keep old email")}
          submit={({ password }) => answerEmailChangeAction(email, { ...answer, password })}
          onClose={() => setAnswer(null)}
        >
          {answer.accept && <ConfirmPasswordField />}
        </FormDialog>
      )}
    </Check>
  );
}

/** Above every screen, because someone's work waits until these are answered. */
export function AccountCheckNotices(): ReactNode {
  const { recoveries, emailChanges } = useMe().accountChecks;
  if (recoveries.length + emailChanges.length === 0) return null;
  return (
    <div className="grid grid-cols-1 gap-2 border-b p-3">
      {recoveries.map((check) => (
        <Recovery key={check.email} check={check} />
      ))}
      {emailChanges.map((check) => (
        <EmailChange key={check.email} check={check} />
      ))}
    </div>
  );
}
