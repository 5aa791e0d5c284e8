"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { say, t } from "@/lib/language";
import { isAdmin } from "@/lib/org/company/permissions";
import { ALWAYS_REVIEWED, chosenForReview, FINDING_LABELS } from "@/lib/policy/core/findings";
import type { PolicyView } from "@/lib/policy/schema";
import { useCurrency, useList, useMe } from "../data/api";
import { useKeptState } from "../data/use-kept-state";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { useHydrated } from "../ui/form";
import { Notice } from "../ui/notice";
import { Page } from "../ui/page";
import { Rows } from "../ui/rows";
import { Moment } from "../ui/values";
import { type PolicyEdit, PolicyEditor, startEdit } from "./policy-editor";

function Version({ policy, badge }: { policy: PolicyView; badge: ReactNode }): ReactNode {
  return (
    <li className="grid gap-2.5 p-4">
      <div className="flex min-h-8 flex-wrap items-center gap-x-3">
        <h2 className="font-semibold">{t("Version {version}", { version: policy.version })}</h2>
        <p className="mr-auto text-[13px] text-soft">
          {policy.publishedBy}, <Moment at={policy.publishedAt} />
        </p>
        {badge}
      </div>
      <ol className="grid list-decimal gap-1.5 pl-5 marker:text-soft">
        {policy.sentences.map((sentence, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a published version never changes
          <li key={index} className="pl-1">
            {sentence}
          </li>
        ))}
      </ol>
      <p className="text-[13px] text-soft">
        {t("For someone with no manager, {who} decides. Always reviewed: {findings}.", {
          who: policy.topApprover ?? t("finance"),
          findings: [...new Set([...chosenForReview(policy), ...ALWAYS_REVIEWED])]
            .map((kind) => say(FINDING_LABELS[kind]).toLowerCase())
            .join(", "),
        })}
      </p>
    </li>
  );
}

export function PolicyScreen(): ReactNode {
  const admin = isAdmin(useMe());
  const hydrated = useHydrated();
  const list = useList("/policy/versions", { limit: 10 });
  const currency = useCurrency();
  const [kept, setEditing] = useKeptState<PolicyEdit>(`policy ${currency.code}`);
  const editing = admin && kept;
  const [current] = list.items ?? [];
  const edit = (from: PolicyView): void =>
    setEditing(startEdit(from, current?.version ?? from.version, currency));
  return (
    <Page
      title={editing ? t("Edit policy") : t("Policy")}
      description={t(
        "Every rule that applies adds its steps. A request that no rule applies to is approved automatically.",
      )}
      action={
        admin &&
        current &&
        !editing && (
          <Button variant="primary" icon={Pencil} disabled={!hydrated} onClick={() => edit(current)}>
            {t("Edit policy")}
          </Button>
        )
      }
    >
      {editing && current && current.version > editing.replaces && (
        <Notice tone="warn">
          <p>
            {t("{name} published version {version} after you began these changes:", {
              name: current.publishedBy,
              version: current.version,
            })}
          </p>
          <p>{current.sentences.join(" ")}</p>
          <Button
            className="mt-2 text-ink"
            onClick={() => setEditing({ ...editing, replaces: current.version })}
          >
            {t("Replace it with my changes")}
          </Button>
        </Notice>
      )}
      {editing ? (
        <PolicyEditor edit={editing} onChange={setEditing} onClose={() => setEditing(undefined)} />
      ) : (
        <Rows list={list} label={t("Versions")}>
          {(policy) => (
            <Version
              key={policy.version}
              policy={policy}
              badge={
                policy === current ? (
                  <Badge tone="good">{t("In force")}</Badge>
                ) : (
                  admin && <Button onClick={() => edit(policy)}>{t("Start from this")}</Button>
                )
              }
            />
          )}
        </Rows>
      )}
    </Page>
  );
}
