import { type ReactNode, useState } from "react";
import { endDelegationAction, setDelegationAction } from "@/app/(dashboard)/people/actions";
import { t } from "@/lib/language";
import { isAdmin } from "@/lib/org/company/permissions";
import type { DelegationView } from "@/lib/org/people/schema";
import { useList, useMe, useToday } from "../data/api";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { InputField } from "../ui/labelled-fields";
import { Section } from "../ui/page";
import { rich } from "../ui/rich";
import { Rows } from "../ui/rows";
import { Day } from "../ui/values";
import { PersonSelect } from "./person-select";

function CoverDialog({ everyone, onClose }: { everyone: boolean; onClose(): void }): ReactNode {
  const { email } = useMe();
  const today = useToday();
  return (
    <FormDialog
      title={t("Arrange cover")}
      description={t(
        "Your stand-in gets the requests that are waiting for you, and new ones. The history names you both.",
      )}
      confirm={t("Save")}
      submit={(values) => setDelegationAction(values)}
      onClose={onClose}
    >
      {everyone && (
        <Field name="person" label={t("Who is away")}>
          <PersonSelect none={t("Choose a person")} />
        </Field>
      )}
      <Field
        name="delegate"
        label={t("Stand-in")}
        hint={t(
          "A stand-in approves for you, except their own and their manager's requests, and those that need a role they lack.",
        )}
      >
        <PersonSelect none={t("Choose a person")} except={everyone ? [] : [email]} />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <InputField name="startsOn" label={t("First day")} type="date" defaultValue={today} />
        <InputField name="endsOn" label={t("Last day")} type="date" min={today} />
      </div>
    </FormDialog>
  );
}

/** Delegations: the whole company's, or those that the viewer has a part in. */
export function Absences({ everyone = false }: { everyone?: boolean }): ReactNode {
  const me = useMe();
  const list = useList("/delegations");
  const items = list.items?.filter(
    ({ person, delegate }) => everyone || [person, delegate].includes(me.email),
  );
  const [adding, setAdding] = useState(false);
  const [ending, setEnding] = useState<DelegationView | null>(null);
  return (
    <Section
      title={t("Away")}
      description={t("Choose a stand-in to approve while someone is away.")}
      action={
        (everyone ? isAdmin(me) : !me.readOnly) && (
          <Button onClick={() => setAdding(true)}>{t("Arrange cover")}</Button>
        )
      }
    >
      <Rows list={{ ...list, items }} label={t("Absences")} empty={t("No absence is planned.")}>
        {(away) => (
          <li key={away.id} className="flex items-center justify-between gap-4 px-4 py-3">
            <div>
              <p className="font-medium">
                {t("{delegateName} covers for {personName}", {
                  delegateName: away.delegateName,
                  personName: away.personName,
                })}
              </p>
              <p className="text-[13px] text-soft">
                {rich("{first} to {last}", {
                  first: <Day date={away.startsOn} />,
                  last: <Day date={away.endsOn} />,
                })}
              </p>
            </div>
            {(isAdmin(me) || away.person === me.email) && (
              <Button onClick={() => setEnding(away)}>{t("End")}</Button>
            )}
          </li>
        )}
      </Rows>
      {adding && <CoverDialog everyone={everyone} onClose={() => setAdding(false)} />}
      {ending && (
        <FormDialog
          title={t("End this cover")}
          description={t("{delegateName} stops deciding for {personName} at once.", {
            delegateName: ending.delegateName,
            personName: ending.personName,
          })}
          confirm={t("End cover")}
          submit={() => endDelegationAction(ending.id)}
          onClose={() => setEnding(null)}
        />
      )}
    </Section>
  );
}
