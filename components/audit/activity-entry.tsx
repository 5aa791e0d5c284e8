import type { ReactNode } from "react";
import { type Phrase, phrase, say, t } from "@/lib/language";
import { LEDGER_NAMES } from "@/lib/ledger/journal/ledger";
import type { Activity } from "@/lib/org/company/activity-schema";
import { exportChangeInWords } from "../books/export-setting-names";

const DEEDS: Record<Activity["type"], (subject: string) => string> = {
  company_set_up: (subject) => t("set up {subject}", { subject }),
  settings_changed: (subject) => t("changed the settings of {subject}", { subject }),
  person_invited: (subject) => t("invited {subject}", { subject }),
  invitation_deleted: (subject) => t("deleted the invitation of {subject}", { subject }),
  person_joined: () => t("joined"),
  person_changed: (subject) => t("changed {subject}", { subject }),
  sign_in_changed: (subject) => subject,
  delegation_set: (subject) => t("arranged cover: {subject}", { subject }),
  delegation_ended: (subject) => t("ended cover: {subject}", { subject }),
  policy_published: (subject) => t("published policy version {subject}", { subject }),
  payout_changed: (subject) => subject,
  rate_changed: (subject) => subject,
  card_changed: (subject) => subject,
  token_changed: (subject) => subject,
  agent_asked: (number) => t("asked question A{number} through an agent", { number }),
  agent_answered: (number) => t("answered an agent's question, A{number}", { number }),
  agent_cancelled: (number) => t("cancelled their agent's question, A{number}", { number }),
  agent_orphaned: (number) =>
    t("was deactivated, which cancelled their agent's question, A{number}", { number }),
  journal_batched: (subject) => t("closed accounting period {subject}", { subject }),
  list_changed: (subject) => t("saved {subject}", { subject }),
  list_item_removed: (subject) => t("removed {subject}", { subject }),
  rate_set: (subject) => t("set exchange rates: {subject}", { subject }),
  budget_set: (subject) => t("set the budget for {subject}", { subject }),
  budget_removed: (subject) => t("removed the budget for {subject}", { subject }),
};

const FIELDS: Record<string, Phrase> = {
  ...LEDGER_NAMES,
  name: phrase("name"),
  email: phrase("Email"),
  roles: phrase("roles"),
  manager: phrase("manager"),
  department: phrase("department"),
  active: phrase("active"),
  archived: phrase("archived"),
  cap: phrase("cap"),
  rate: phrase("rate"),
  unit: phrase("unit"),
  currency: phrase("currency"),
  timeZone: phrase("time zone"),
  smallCompany: phrase("small company"),
  fetchEcbRates: phrase("daily ECB fetch"),
  requireSignOn: phrase("single sign-on required"),
  accountCode: phrase("account code"),
  startsOn: phrase("first day"),
  tiers: phrase("yearly tiers"),
  yearStartsOn: phrase("first day of the year"),
  partDayRate: phrase("rate for a part day"),
  breakfastDeduction: phrase("less for breakfast"),
  mainMealDeduction: phrase("less for lunch or dinner"),
  options: phrase("choices"),
  requiredFor: phrase("required for"),
  reclaimable: phrase("can be reclaimed"),
  xeroName: phrase("name in Xero"),
  datevKey: phrase("DATEV key"),
  "two-step sign-in": phrase("two-step sign-in"),
  "payout currency": phrase("payout currency"),
  "bank account": phrase("bank account"),
  "account holder": phrase("account holder"),
  address: phrase("address"),
  "company name": phrase("company name"),
  "routing number": phrase("routing number"),
  "immediate origin": phrase("immediate origin"),
  "balanced NACHA file": phrase("balanced NACHA file"),
  "each month": phrase("each month"),
  "each quarter": phrase("each quarter"),
  "each year": phrase("each year"),
};

const VALUES = new Map(Object.entries({ yes: phrase("yes"), no: phrase("no"), none: phrase("none") }));

export function Changes({ changes }: Pick<Activity, "changes">): ReactNode {
  const show = (value: string): string => say(VALUES.get(value) ?? value);
  return changes?.map(exportChangeInWords).map(({ field, before, after }) => (
    <p key={field} className="break-words text-[13px] text-soft first-letter:uppercase">
      {say((Object.hasOwn(FIELDS, field) && FIELDS[field]) || field)}:{" "}
      {before === "none" ? show(after) : `${show(before)} → ${show(after)}`}
    </p>
  ));
}

export function ActivityEntry({ activity }: { activity: Activity }): ReactNode {
  const { actorName, type, subject, changes, ownAccess } = activity;
  return (
    <div className="min-w-0">
      <p>
        <span className="font-medium">{actorName}</span>{" "}
        {ownAccess && subject === actorName ? t("changed their own access") : DEEDS[type](subject)}
      </p>
      <Changes changes={changes} />
    </div>
  );
}
