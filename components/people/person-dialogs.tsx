import type { ReactNode } from "react";
import { inviteAction, renewInvitationAction, updatePersonAction } from "@/app/(dashboard)/people/actions";
import type { InvitationLink, PersonView } from "@/lib/people/schema";
import { useCompany, useMe } from "../data/api";
import { Button } from "../ui/button";
import { CopyBox } from "../ui/copy-box";
import { Dialog } from "../ui/dialog";
import { Field, Input } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Moment } from "../ui/values";
import { PlacementFields, readPersonFields } from "./person-fields";

type Closable = { onClose(): void };
type AboutPerson = Closable & { person: PersonView };
type GivesLink = { onLink(link: InvitationLink): void };

export function InviteDialog({
  approver,
  onLink,
  onClose,
}: Closable & GivesLink & { approver: boolean }): ReactNode {
  return (
    <FormDialog
      title={approver ? "Invite an approver" : "Invite someone"}
      description={
        approver
          ? "Finance decides for anyone with no manager. Waiting requests go to them at once."
          : "You get a link to send them."
      }
      confirm="Create invitation"
      submit={(values, data) => inviteAction({ ...readPersonFields(values, data), email: values.email })}
      onDone={onLink}
      onClose={onClose}
    >
      <Field name="name" label="Name">
        <Input autoComplete="off" />
      </Field>
      <Field name="email" label="Email">
        <Input type="email" autoComplete="off" />
      </Field>
      <PlacementFields person={{ roles: approver ? ["finance"] : [] }} />
    </FormDialog>
  );
}

export function LinkDialog({ invitation, onClose }: Closable & { invitation: InvitationLink }): ReactNode {
  const { sendsMail } = useCompany();
  return (
    <Dialog
      title={`${sendsMail ? "This link is being mailed" : "Send this link"} to ${invitation.email}`}
      description={
        <>
          It works once, until <Moment at={invitation.expiresAt} />. Whoever opens it sets the password.
        </>
      }
      onClose={onClose}
    >
      <CopyBox label="Invitation link" value={invitation.link} />
      <div className="mt-4 text-right">
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}

export function RenewDialog({ person, onLink, onClose }: AboutPerson & GivesLink): ReactNode {
  return (
    <FormDialog
      title={`New link for ${person.name}`}
      description="Their earlier link stops working."
      confirm="Create link"
      submit={() => renewInvitationAction(person.email)}
      onDone={onLink}
      onClose={onClose}
    />
  );
}

export function EditDialog({ person, onClose }: AboutPerson): ReactNode {
  const self = useMe().email === person.email;
  return (
    <FormDialog
      title={`Edit ${person.name}`}
      description={
        self ? "A change to your own manager or roles is shown to finance." : "Waiting cards move to match."
      }
      confirm="Save"
      submit={(values, data) => updatePersonAction(person.email, readPersonFields(values, data))}
      onClose={onClose}
    >
      <Field name="name" label="Name">
        <Input defaultValue={person.name} autoComplete="off" />
      </Field>
      <PlacementFields person={person} />
    </FormDialog>
  );
}

export function ActivationDialog({ person, onClose }: AboutPerson): ReactNode {
  const verb = person.active ? "Deactivate" : "Reactivate";
  return (
    <FormDialog
      title={`${verb} ${person.name}`}
      description={
        person.active
          ? "They are signed out, their API tokens are revoked, and their cards go to the next in line. Their history stays."
          : "They can sign in again, and cards that are theirs return to them."
      }
      confirm={verb}
      danger={person.active}
      submit={() => updatePersonAction(person.email, { active: !person.active })}
      onClose={onClose}
    />
  );
}
