"use client";

import { FileArchive } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { type Phrase, phrase, t } from "@/lib/language";
import type { ActivityArea } from "@/lib/org/company/activity-schema";
import { useList } from "../data/api";
import { useDebounced } from "../data/use-debounced";
import { Avatar } from "../ui/avatar";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Input, LabelledOptions, Select } from "../ui/field";
import { Page } from "../ui/page";
import { Rows } from "../ui/rows";
import { Moment } from "../ui/values";
import { ActivityEntry } from "./activity-entry";
import { BundleDialog } from "./bundle-dialog";

const AREAS: Record<ActivityArea, Phrase> = {
  people: phrase("People"),
  sign_in: phrase("Sign-in and API tokens"),
  policy: phrase("Policy"),
  budgets: phrase("Budgets"),
  money: phrase("Payments, cards and exchange rates"),
  agents: phrase("Agents' questions"),
  settings: phrase("Settings"),
};

export function ActivityScreen(): ReactNode {
  const [search, setSearch] = useQueryState("q", { defaultValue: "" });
  const [area, setArea] = useQueryState("area", { defaultValue: "" });
  const list = useList("/activity", { q: useDebounced(search), area }, { keepWhileLoading: true });
  const [isBundling, setBundling] = useState(false);
  return (
    <Page
      title={t("Activity")}
      description={t("Every change to people, policy, budgets and settings.")}
      action={
        <Button icon={FileArchive} onClick={() => setBundling(true)}>
          {t("Audit bundle")}
        </Button>
      }
    >
      <div className="-mb-3 flex gap-2 max-md:flex-col">
        <Input
          type="search"
          aria-label={t("Search activity")}
          placeholder={t("Who, or what changed")}
          maxLength={100}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          className="md:w-72"
        />
        <Select
          aria-label={t("Kind of change")}
          value={area}
          onChange={(event) => setArea(event.target.value)}
        >
          <option value="">{t("All changes")}</option>
          <LabelledOptions entries={Object.entries(AREAS)} />
        </Select>
      </div>
      <Rows list={list} label={t("Changes")} empty={t("No change matches.")}>
        {(activity) => (
          <li key={activity.id} className="flex items-start gap-3 px-4 py-3">
            <Avatar small name={activity.actorName} />
            <div className="flex min-w-0 flex-1 justify-between gap-x-4 gap-y-1 pt-0.5 max-sm:flex-col">
              <ActivityEntry activity={activity} />
              <span className="flex items-baseline gap-2 text-[13px] text-soft">
                {activity.ownAccess && <Badge tone="warn">{t("Own access")}</Badge>}
                <Moment at={activity.at} withTime />
              </span>
            </div>
          </li>
        )}
      </Rows>
      {isBundling && <BundleDialog onClose={() => setBundling(false)} />}
    </Page>
  );
}
