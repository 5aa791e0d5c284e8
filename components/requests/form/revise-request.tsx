"use client";

import type { ReactNode } from "react";
import { resubmitAction } from "@/app/(dashboard)/requests/actions";
import { currentLocale, t } from "@/lib/language/translate";
import type { RequestView } from "@/lib/requests/view-schema";
import { useKeptState } from "../../data/use-kept-state";
import { Field, Textarea } from "../../ui/field";
import { Notice } from "../../ui/notice";
import { BackLink, Page } from "../../ui/page";
import { nameOf } from "../status";
import { asTyped } from "./draft-line";
import { RequestForm } from "./request-form";

export function ReviseRequest({ request }: { request: RequestView }): ReactNode {
  const locale = currentLocale();
  const { id, number, version, title, question, decider } = request;
  const [typed, setTyped] = useKeptState(`revision ${id} ${version} ${locale}`, () => ({
    title,
    reply: "",
    lines: request.lines.map((line) => asTyped(line, locale)),
  }));
  return (
    <Page
      narrow
      title={t("Revise request")}
      back={<BackLink href={`/requests/${id}`} label={t("Request #{number}", { number })} />}
    >
      <RequestForm
        value={typed}
        onChange={(change) => setTyped((current) => ({ ...current, ...change(current) }))}
        previewOf={{ requestId: id }}
        confirm={t("Resubmit")}
        submit={(content) => resubmitAction(id, { ...content, version })}
      >
        <Notice tone="warn">
          {decider && (
            <strong className="font-semibold">
              {t("{name} asks:", { name: nameOf(request, decider) })}{" "}
            </strong>
          )}
          {question}
        </Notice>
        <Field name="comment" label={t("Your reply (optional)")}>
          <Textarea
            rows={2}
            value={typed.reply}
            onChange={({ target: { value } }) => setTyped((current) => ({ ...current, reply: value }))}
          />
        </Field>
      </RequestForm>
    </Page>
  );
}
