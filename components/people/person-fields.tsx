import { type ReactNode, useId } from "react";
import type { PersonView } from "@/lib/people/schema";
import { useCompany } from "../data/api";
import { Checkbox, Field, Input, Options } from "../ui/field";
import { FieldError } from "../ui/form";
import { PersonSelect } from "./person-select";

export const ROLES = {
  finance: {
    label: "Finance",
    hint: "Decides finance's steps, and for anyone with no manager. Sets budgets.",
  },
  auditor: { label: "Auditor", hint: "Reads everything. With no other role, changes nothing." },
  admin: { label: "Admin", hint: "Manages people, policy and settings." },
} as const;

export function readPersonFields(
  { name, manager, department }: Record<string, string>,
  data: FormData,
): object {
  return { name, manager: manager || null, department: department || null, roles: data.getAll("roles") };
}

/** Where someone sits in the company, for both inviting and changing them. */
export function PlacementFields({ person }: { person: Partial<PersonView> }): ReactNode {
  const departments = useId();
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field name="manager" label="Manager">
          <PersonSelect none="No manager" defaultValue={person.manager ?? ""} except={[person.email ?? ""]} />
        </Field>
        <Field name="department" label="Department">
          <Input list={departments} defaultValue={person.department ?? ""} autoComplete="off" />
          <datalist id={departments}>
            <Options values={useCompany().departments} />
          </datalist>
        </Field>
      </div>
      <fieldset className="grid gap-2.5">
        <legend className="mb-2 font-medium text-[13px]">Roles</legend>
        {Object.entries(ROLES).map(([role, words]) => (
          <Checkbox
            key={role}
            name="roles"
            value={role}
            defaultChecked={person.roles?.some((held) => held === role)}
            {...words}
          />
        ))}
        <FieldError name="roles" />
      </fieldset>
    </>
  );
}
