"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import { submitAction } from "@/app/(dashboard)/requests/actions";
import { retypeDraft } from "@/lib/drafts/retype-draft";
import type { DraftContent, DraftView } from "@/lib/drafts/schema";
import { phrase } from "@/lib/language/phrase";
import { currentLocale, t } from "@/lib/language/translate";
import { formatMoney } from "@/lib/money/format-money";
import type { Page as ListPage } from "@/lib/platform/paging";
import type { OpenPreApproval } from "@/lib/requests/view-schema";
import { useApi, useCompany } from "../../data/api";
import { Field, Select } from "../../ui/field";
import { Page } from "../../ui/page";
import { Segmented } from "../../ui/segmented";
import { blankLine } from "./draft-line";
import { RequestForm } from "./request-form";
import { useAutosave } from "./use-autosave";

const KINDS = { claim: phrase("Already spent"), pre_approval: phrase("Ask before spending") };

function DraftEditor({ draft, onSaved }: { draft: DraftView; onSaved(id: string): void }): ReactNode {
  const locale = currentLocale();
  const [content, setContent] = useState(draft.content);
  const change = (changed: (current: DraftContent) => Partial<DraftContent>): void =>
    setContent((current) => ({ ...current, ...changed(current) }));
  const autosave = useAutosave(draft, content, onSaved);
  const open = useApi<ListPage<OpenPreApproval>>("/pre-approvals").data?.items ?? [];
  const { kind } = content;
  const preApprovalId =
    kind === "claim" ? open.find(({ id }) => id === content.preApprovalId)?.id : undefined;

  return (
    <Page narrow title={t("New request")}>
      <RequestForm
        value={content}
        onChange={change}
        previewOf={{ kind, preApprovalId }}
        confirm={t("Submit request")}
        status={autosave.status}
        // The draft's id is the key, so that sending it twice makes one request.
        submit={(typed) =>
          autosave.finish((draftId) => submitAction({ ...typed, kind, preApprovalId, draftId }, draft.id))
        }
      >
        <Segmented
          label={t("Kind of request")}
          options={KINDS}
          value={kind}
          onChange={(chosen) => change(() => ({ kind: chosen }))}
        />
        {kind === "pre_approval" && (
          <p className="-mt-2 text-[13px] text-soft">
            {t("A pre-approval reserves budget. Later claims draw on it without a second review.")}
          </p>
        )}
        {kind === "claim" && open.length > 0 && (
          <Field name="preApprovalId" label={t("Draw on a pre-approval")}>
            <Select
              value={preApprovalId ?? ""}
              onChange={({ target: { value } }) => change(() => ({ preApprovalId: value }))}
            >
              <option value="">{t("None")}</option>
              {open.map(({ id, title, remaining }) => (
                <option key={id} value={id} suppressHydrationWarning>
                  {t("{title} · {amount} left", { title, amount: formatMoney(remaining, locale) })}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </RequestForm>
    </Page>
  );
}

interface NewRequestProps {
  today: string;
  /** The draft that the address names. */
  saved: DraftView | null;
  preApprovalId?: string;
}

/** Once saved, the draft's id goes in the address, so a reload finds it. Any other address opens afresh. */
export function NewRequest({ today, saved, preApprovalId = "" }: NewRequestProps): ReactNode {
  const { currency } = useCompany();
  const locale = currentLocale();
  const inAddress = useSearchParams().get("draft");
  const open = (): DraftView =>
    saved?.id === inAddress
      ? { ...saved, content: retypeDraft(saved.content, locale) }
      : {
          id: uuid(),
          revision: 0,
          content: { title: "", kind: "claim", preApprovalId, locale, lines: [blankLine(today, currency)] },
        };
  const [draft, setDraft] = useState(open);
  const [savedAs, setSavedAs] = useState<string>();
  const [seen, setSeen] = useState(inAddress);
  if (inAddress !== seen) {
    setSeen(inAddress);
    if (inAddress !== savedAs) setDraft(open());
  }
  return (
    <DraftEditor
      key={draft.id}
      draft={draft}
      onSaved={(id) => {
        setSavedAs(id);
        // The last save comes as the form is left, when the address is already another page's.
        if (location.pathname === "/requests/new" && id !== savedAs)
          history.replaceState(null, "", `?draft=${id}`);
      }}
    />
  );
}
