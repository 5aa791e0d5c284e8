"use client";

import { type ReactNode, useState } from "react";
import { resubmitAction } from "@/app/(dashboard)/requests/actions";
import type { RequestView } from "@/lib/requests/view-schema";
import { useLocale } from "../../shell/locale";
import { Field, Textarea } from "../../ui/field";
import { Notice } from "../../ui/notice";
import { BackLink, Page } from "../../ui/page";
import { nameOf } from "../status";
import { asTyped } from "./draft-line";
import { RequestForm } from "./request-form";

export function ReviseRequest({ request }: { request: RequestView }): ReactNode {
  const locale = useLocale();
  const { id, number, version, title, question, decider } = request;
  const [typed, setTyped] = useState(() => ({
    title,
    lines: request.lines.map((line) => asTyped(line, locale)),
  }));
  return (
    <Page
      narrow
      title="Revise request"
      back={<BackLink href={`/requests/${id}`} label={`Request #${number}`} />}
    >
      <RequestForm
        value={typed}
        onChange={(change) => setTyped((current) => ({ ...current, ...change(current) }))}
        previewOf={{ requestId: id }}
        confirm="Resubmit"
        submit={(content) => resubmitAction(id, { ...content, version })}
      >
        <Notice tone="warn">
          {decider && <strong className="font-semibold">{nameOf(request, decider)} asks: </strong>}
          {question}
        </Notice>
        <Field name="comment" label="Your reply (optional)">
          <Textarea rows={2} />
        </Field>
      </RequestForm>
    </Page>
  );
}
