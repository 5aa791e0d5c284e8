"use client";

import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { submitAction } from "@/app/(dashboard)/requests/actions";
import { formatMoney } from "@/lib/money/format-money";
import type { Page as ListPage } from "@/lib/platform/paging";
import type { OpenPreApproval, RequestView } from "@/lib/requests/view-schema";
import { useApi } from "../../data/api";
import { useLocale } from "../../shell/locale";
import { Field, Select } from "../../ui/field";
import { Page } from "../../ui/page";
import { Segmented } from "../../ui/segmented";
import { blankLine } from "./draft";
import { RequestForm } from "./request-form";

const KINDS = { claim: "Already spent", pre_approval: "Ask before spending" };

export function NewRequest({
  today,
  preApprovalId: initial = "",
}: {
  today: string;
  preApprovalId?: string;
}): ReactNode {
  const locale = useLocale();
  // One key for the life of the form, so that sending it twice makes one request.
  const [key] = useState(() => uuid());
  const [kind, setKind] = useState<RequestView["kind"]>("claim");
  const [chosen, setChosen] = useState(initial);
  const open = useApi<ListPage<OpenPreApproval>>("/pre-approvals").data?.items ?? [];
  const preApprovalId = (kind === "claim" && chosen) || undefined;

  return (
    <Page narrow title="New request">
      <RequestForm
        initial={{ title: "", lines: [blankLine(today)] }}
        previewOf={{ preApprovalId }}
        confirm="Submit request"
        submit={(content) => submitAction({ ...content, kind, preApprovalId }, key)}
      >
        <Segmented label="Kind of request" options={KINDS} value={kind} onChange={setKind} />
        {kind === "pre_approval" && (
          <p className="-mt-2 text-[13px] text-soft">
            A pre-approval reserves budget. Later claims draw on it without a second review.
          </p>
        )}
        {kind === "claim" && open.length > 0 && (
          <Field name="preApprovalId" label="Draw on a pre-approval">
            <Select value={chosen} onChange={(event) => setChosen(event.target.value)}>
              <option value="">None</option>
              {open.map(({ id, title, remaining }) => (
                <option key={id} value={id} suppressHydrationWarning>
                  {`${title} · ${formatMoney(remaining, locale)} left`}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </RequestForm>
    </Page>
  );
}
