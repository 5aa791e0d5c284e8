import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { say, t } from "@/lib/language";
import type { PersonView } from "@/lib/org/people/schema";
import { Avatar } from "../ui/avatar";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { ROLES } from "./person-fields";

export type PersonTask = "edit" | "renew" | "correct" | "delete" | "activation" | "recover" | "email";

function ReportsTo({ managerName, managerDeactivated, active }: PersonView): ReactNode {
  if (!managerName) return <p className="truncate text-soft">{t("No manager")}</p>;
  if (managerDeactivated && active)
    return (
      <p className="text-warn">{t("Needs a new manager: {managerName} is deactivated", { managerName })}</p>
    );
  return (
    <p className="truncate text-soft">
      {active
        ? t("Reports to {managerName}", { managerName })
        : t("Reported to {managerName}", { managerName })}
    </p>
  );
}

/** `onTask` is absent for those who may only look. */
export function PersonRow(props: {
  person: PersonView;
  mailFailed: boolean;
  onTask?(task: PersonTask): void;
}): ReactNode {
  const { person, mailFailed, onTask } = props;
  const { name, email, roles, department, hasReports, active, joined } = person;
  const [showsMore, setShowsMore] = useState(false);
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 px-4 py-3 lg:items-center">
      <Avatar name={name} />
      <div className="grid min-w-0 flex-1 grid-cols-1 items-center gap-x-4 gap-y-1 lg:grid-cols-3">
        <div>
          <p className={clsx("truncate font-medium", !active && "text-soft")}>{name}</p>
          <p className="truncate text-[13px] text-soft">{email}</p>
        </div>
        <div className="text-[13px]">
          <p className="truncate max-lg:hidden">{department}</p>
          <ReportsTo {...person} />
        </div>
        <div className="flex flex-wrap gap-1 empty:hidden">
          {!active && <Badge tone="bad">{t("Deactivated")}</Badge>}
          {active && !joined && <Badge tone="warn">{t("Invited")}</Badge>}
          {mailFailed && <Badge tone="bad">{t("Email not sent")}</Badge>}
          {hasReports && <Badge>{t("Manager")}</Badge>}
          {roles.map((role) => (
            <Badge key={role} tone="accent">
              {say(ROLES[role].label)}
            </Badge>
          ))}
        </div>
      </div>
      {onTask && (
        <div className="flex gap-2 max-sm:w-full max-sm:pl-11 sm:min-w-56 sm:justify-end">
          <Button aria-label={t("Edit {name}", { name })} onClick={() => onTask("edit")}>
            {t("Edit")}
          </Button>
          <Button
            aria-label={`${active ? t("Deactivate") : t("Reactivate")} ${name}`}
            onClick={() => onTask("activation")}
          >
            {active ? t("Deactivate") : t("Reactivate")}
          </Button>
          {joined && active && (
            <Button
              aria-label={t("More for {name}", { name })}
              aria-expanded={showsMore}
              onClick={() => setShowsMore(!showsMore)}
            >
              {t("More")}
            </Button>
          )}
        </div>
      )}
      {onTask && showsMore && active && (
        <div className="flex w-full flex-wrap gap-2 pl-11 sm:justify-end">
          <Button aria-label={t("Recovery link for {name}", { name })} onClick={() => onTask("recover")}>
            {t("Recovery link")}
          </Button>
          <Button aria-label={t("Change email for {name}", { name })} onClick={() => onTask("email")}>
            {t("Change email")}
          </Button>
        </div>
      )}
      {onTask && !joined && (
        <div className="flex w-full flex-wrap gap-2 pl-11 sm:justify-end">
          {active && (
            <>
              <Button aria-label={t("New link for {name}", { name })} onClick={() => onTask("renew")}>
                {t("New link")}
              </Button>
              <Button aria-label={t("Correct email for {name}", { name })} onClick={() => onTask("correct")}>
                {t("Correct email")}
              </Button>
            </>
          )}
          <Button
            variant="danger"
            aria-label={t("Delete invitation for {name}", { name })}
            onClick={() => onTask("delete")}
          >
            {t("Delete invitation")}
          </Button>
        </div>
      )}
    </li>
  );
}
