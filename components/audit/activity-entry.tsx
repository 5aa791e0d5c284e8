import type { ReactNode } from "react";
import type { Activity } from "@/lib/audit/schema";

const VERBS: Record<Exclude<Activity["type"], "person_joined">, string> = {
  company_set_up: "set up",
  settings_changed: "changed the settings of",
  person_invited: "invited",
  person_changed: "changed",
  sign_in_changed: "",
  delegation_set: "arranged cover:",
  delegation_ended: "ended cover:",
  policy_published: "published policy",
  payout_changed: "",
  journal_batched: "closed journal batch",
  list_changed: "saved",
  list_item_removed: "removed",
  rate_set: "set exchange rates:",
  budget_set: "set the budget for",
  budget_removed: "removed the budget for",
};

const FIELDS: Record<string, string> = {
  timeZone: "time zone",
  smallCompany: "small company",
  fetchEcbRates: "daily ECB fetch",
  accountCode: "account code",
};

export function Changes({ changes }: Pick<Activity, "changes">): ReactNode {
  return changes?.map(({ field, before, after }) => (
    <p key={field} className="text-[13px] text-soft first-letter:uppercase">
      {FIELDS[field] ?? field}: {before === "none" ? after : `${before} → ${after}`}
    </p>
  ));
}

export function ActivityEntry({ activity }: { activity: Activity }): ReactNode {
  const { actorName, type, subject, changes, ownAccess } = activity;
  return (
    <div className="min-w-0">
      <p>
        <span className="font-medium">{actorName}</span>{" "}
        {ownAccess
          ? "changed their own access"
          : type === "person_joined"
            ? "joined"
            : `${VERBS[type]} ${subject}`}
      </p>
      <Changes changes={changes} />
    </div>
  );
}
