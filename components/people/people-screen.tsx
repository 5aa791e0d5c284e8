"use client";

import { SearchX, Upload, UserPlus } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { phrase, t } from "@/lib/language";
import { isAdmin } from "@/lib/org/company/permissions";
import type { InvitationLink, PersonView } from "@/lib/org/people/schema";
import { FirstSteps } from "../company/first-steps";
import { useCompany, useList, useMe } from "../data/api";
import { useDebounced } from "../data/use-debounced";
import { Button, ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { Input, LabelledOptions, Options, Select } from "../ui/field";
import { useHydrated } from "../ui/form";
import { Page } from "../ui/page";
import { Rows } from "../ui/rows";
import { Absences } from "./absences";
import { ChangeEmailDialog, RecoveryDialog } from "./account-dialogs";
import { CorrectEmailDialog, DeleteInvitationDialog } from "./invitation-dialogs";
import { FailedInvitations, useUnsentInvitations } from "./invitation-mail";
import { ActivationDialog, EditDialog, InviteDialog, LinkDialog, RenewDialog } from "./person-dialogs";
import { PersonRow, type PersonTask } from "./person-row";

const STATES = { joined: phrase("Joined"), invited: phrase("Invited"), deactivated: phrase("Deactivated") };

export function PeopleScreen(): ReactNode {
  const admin = isAdmin(useMe());
  const hydrated = useHydrated();
  const [search, setSearch] = useQueryState("q", { defaultValue: "" });
  const [department, setDepartment] = useQueryState("department", { defaultValue: "" });
  const [state, setState] = useQueryState("state", { defaultValue: "" });
  const { departments, sendsMail } = useCompany();
  const unsent = useUnsentInvitations(admin && sendsMail) ?? [];
  const list = useList("/people", { q: useDebounced(search), department, state }, { keepWhileLoading: true });
  const [inviting, setInviting] = useQueryState("invite");
  const [open, setOpen] = useState<{ task: PersonTask; person: PersonView } | null>(null);
  const [invitation, setInvitation] = useState<InvitationLink | null>(null);

  function show(link: InvitationLink | null): void {
    setInviting(null);
    setOpen(null);
    setInvitation(link);
  }
  const onClose = (): void => show(null);

  return (
    <Page
      title={t("People")}
      description={t("Managers approve their people's requests. To set someone's manager, choose Edit.")}
      action={
        admin && (
          <>
            <ButtonLink href="/people/import" icon={Upload}>
              {t("Import")}
            </ButtonLink>
            <Button
              variant="primary"
              icon={UserPlus}
              disabled={!hydrated}
              onClick={() => setInviting("person")}
            >
              {t("Invite")}
            </Button>
          </>
        )
      }
    >
      {admin && <FirstSteps />}
      <FailedInvitations unsent={unsent} />
      <div className="grid grid-cols-1 gap-3">
        <div className="grid grid-cols-[3fr_2fr] gap-2 md:flex">
          <Input
            type="search"
            aria-label={t("Search people")}
            placeholder={t("Name or email")}
            maxLength={100}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
            className="col-span-2 md:w-72"
          />
          <Select
            aria-label={t("Filter by department")}
            value={department}
            onChange={(event) => setDepartment(event.target.value)}
          >
            <Options values={departments} none={t("All departments")} keep={department} />
          </Select>
          <Select
            aria-label={t("Filter by state")}
            value={state}
            onChange={(event) => setState(event.target.value)}
          >
            <option value="">{t("Everyone")}</option>
            <LabelledOptions entries={Object.entries(STATES)} />
          </Select>
        </div>
        <Rows
          list={list}
          label={t("People")}
          empty={<EmptyState icon={SearchX} title={t("Nobody matches")} />}
        >
          {(person) => (
            <PersonRow
              key={person.email}
              person={person}
              mailFailed={unsent.some(({ email, error }) => error && email === person.email)}
              onTask={admin ? (task) => setOpen({ task, person }) : undefined}
            />
          )}
        </Rows>
      </div>
      <Absences everyone />
      {admin && hydrated && inviting && (
        <InviteDialog approver={inviting === "approver"} onLink={show} onClose={onClose} />
      )}
      {open?.task === "edit" && <EditDialog person={open.person} onClose={onClose} />}
      {open?.task === "activation" && <ActivationDialog person={open.person} onClose={onClose} />}
      {open?.task === "renew" && <RenewDialog person={open.person} onLink={show} onClose={onClose} />}
      {open?.task === "correct" && (
        <CorrectEmailDialog person={open.person} onLink={show} onClose={onClose} />
      )}
      {open?.task === "delete" && <DeleteInvitationDialog person={open.person} onClose={onClose} />}
      {open?.task === "recover" && <RecoveryDialog person={open.person} onClose={onClose} />}
      {open?.task === "email" && <ChangeEmailDialog person={open.person} onClose={onClose} />}
      {invitation && <LinkDialog invitation={invitation} onClose={onClose} />}
    </Page>
  );
}
