import { type ReactNode, useState } from "react";
import { offerRecoveryAction, proposeEmailAction } from "@/app/(dashboard)/people/actions";
import type { RecoveryOffer } from "@/lib/auth/help-sign-in";
import { t } from "@/lib/language";
import type { PersonView } from "@/lib/org/people/schema";
import { CopyBox } from "../ui/copy-box";
import { Dialog } from "../ui/dialog";
import { FormDialog } from "../ui/form-dialog";
import { InputField } from "../ui/labelled-fields";
import { Notice } from "../ui/notice";
import { whoConfirms } from "./who-confirms";

interface DialogProps {
  person: PersonView;
  onClose(): void;
}

export function RecoveryDialog({ person: { name, email }, onClose }: DialogProps): ReactNode {
  const [offer, setOffer] = useState<RecoveryOffer | null>(null);
  const title = t("Recovery link for {name}", { name });
  if (offer)
    return (
      <Dialog
        title={title}
        description={t("Give this link to {name} and nobody else. It works once, for {minutes} minutes.", {
          name,
          minutes: offer.minutes,
        })}
        onClose={onClose}
      >
        <CopyBox label={t("Recovery link")} value={offer.link} />
        <div className="mt-3">
          <Notice tone={offer.confirmers.length > 0 ? "neutral" : "warn"}>
            {t("Once the link is used, the account is on hold.")} {whoConfirms(offer.confirmers)}
          </Notice>
        </div>
      </Dialog>
    );
  return (
    <FormDialog
      title={title}
      description={t(
        "For a lost password or phone. {name} is told that you made it. Once it is used, their decisions, bank changes and new tokens wait until a second person confirms that they have the account.",
        { name },
      )}
      confirm={t("Create recovery link")}
      submit={() => offerRecoveryAction(email)}
      onDone={setOffer}
      onClose={onClose}
    />
  );
}

export function ChangeEmailDialog({ person: { name, email }, onClose }: DialogProps): ReactNode {
  return (
    <FormDialog
      title={t("Change email for {name}", { name })}
      description={t("It stays {email} until {name} or a second admin confirms the change.", { name, email })}
      confirm={t("Ask for confirmation")}
      submit={(values) => proposeEmailAction(email, values)}
      onClose={onClose}
    >
      <InputField name="email" label={t("New email")} type="email" autoComplete="off" />
    </FormDialog>
  );
}
