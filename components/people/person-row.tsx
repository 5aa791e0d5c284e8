import clsx from "clsx";
import { Link2, Pencil, UserCheck, UserX } from "lucide-react";
import type { ReactNode } from "react";
import type { PersonView } from "@/lib/people/schema";
import { Avatar } from "../ui/avatar";
import { Badge } from "../ui/badge";
import { IconButton } from "../ui/button";
import { ROLES } from "./person-fields";

export type PersonTask = "edit" | "renew" | "activation";

/** `onTask` is absent for those who may only look. */
export function PersonRow({
  person,
  onTask,
}: {
  person: PersonView;
  onTask?(task: PersonTask): void;
}): ReactNode {
  const { name, email, roles, managerName, department, hasReports, active, joined } = person;
  return (
    <li className="flex items-start gap-3 px-4 py-3 lg:items-center">
      <Avatar name={name} />
      <div className="grid min-w-0 flex-1 grid-cols-1 items-center gap-x-4 gap-y-1 lg:grid-cols-3">
        <div>
          <p className={clsx("truncate font-medium", !active && "text-soft")}>{name}</p>
          <p className="truncate text-[13px] text-soft">{email}</p>
        </div>
        <div className="text-[13px]">
          <p className="truncate max-lg:hidden">{department}</p>
          <p className="truncate text-soft">{managerName ? `Reports to ${managerName}` : "No manager"}</p>
        </div>
        <div className="flex flex-wrap gap-1 empty:hidden">
          {!active && <Badge tone="bad">Deactivated</Badge>}
          {active && !joined && <Badge tone="warn">Invited</Badge>}
          {hasReports && <Badge>Manager</Badge>}
          {roles.map((role) => (
            <Badge key={role} tone="accent">
              {ROLES[role].label}
            </Badge>
          ))}
        </div>
      </div>
      {onTask && (
        <div className="flex justify-end lg:w-24">
          {active && !joined && (
            <IconButton icon={Link2} label={`New link for ${name}`} onClick={() => onTask("renew")} />
          )}
          <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => onTask("edit")} />
          <IconButton
            icon={active ? UserX : UserCheck}
            label={`${active ? "Deactivate" : "Reactivate"} ${name}`}
            onClick={() => onTask("activation")}
          />
        </div>
      )}
    </li>
  );
}
