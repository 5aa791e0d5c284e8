import clsx from "clsx";
import { useRouter } from "next/navigation";
import { type ReactNode, useTransition } from "react";
import { blankLine, isBlank } from "@/lib/expenses/drafts/draft-line";
import { MAX_LINES } from "@/lib/expenses/model/limits";
import type { RequestView } from "@/lib/expenses/queries/view-schema";
import { currentLocale, t } from "@/lib/language";
import { Problem, type Result } from "@/lib/platform/problem";
import { useCompany } from "../../data/api";
import { useCommand } from "../../data/use-command";
import { Button } from "../../ui/button";
import { Form } from "../../ui/form";
import { InputField } from "../../ui/labelled-fields";
import { Notice } from "../../ui/notice";
import { Total } from "../total";
import { CurrencyForAll } from "./currency-for-all";
import { toLineInputs } from "./draft-line";
import { describeSaving, RivalNotice, SubmittedNotice } from "./draft-status";
import { isUploading } from "./draft-uploads";
import { changeLine, changeLines, LineList, linesInUse } from "./line-list";
import { ReceiptDrop } from "./receipt-drop";
import { RoutePreview } from "./route-preview";
import type { Draft } from "./use-draft";
import { type PreviewOf, usePreview } from "./use-preview";
import { useReadings } from "./use-readings";

interface RequestFormProps {
  draft: Draft;
  previewOf: PreviewOf;
  confirm: string;
  submit(content: { title: string; lines: unknown[]; draftRevision: number }): Promise<Result<RequestView>>;
  /** Fields above the title. */
  children: ReactNode;
}

/** The title and lines of a request, new or sent back. It opens the request once the server has it. */
export function RequestForm({ draft, previewOf, confirm, submit, children }: RequestFormProps): ReactNode {
  const { intakes, refusals } = draft;
  const { title, lines } = draft.content;
  const command = useCommand(previewOf.requestId ?? "new");
  const router = useRouter();
  const locale = currentLocale();
  const { currency } = useCompany();
  const previewed = usePreview(lines, previewOf);
  const [leaving, leave] = useTransition();
  useReadings(draft, (id, change) => changeLine(draft, id, change));
  const inUse = linesInUse(draft);
  const firstMerchant = inUse[0]?.merchant ?? "";

  /** With no line named, each file gets its own, whose date and currency are left for the receipt to give. */
  function receive(files: File[], lineId?: string): void {
    const room = lineId ? files.length : MAX_LINES - inUse.length;
    const fresh = files.slice(0, room).map((file) => ({ file, line: blankLine("", "") }));
    const count = files.length - room;
    const { uploads } = draft.open();
    uploads.set({
      refusals:
        count > 0
          ? [
              t("A request holds at most {most} expenses, so {count} files were left out.", {
                most: MAX_LINES,
                count,
              }),
            ]
          : [],
    });
    command.reset();
    if (!lineId) changeLines(draft, () => [...inUse, ...fresh.map(({ line }) => line)]);
    else
      changeLine(draft, lineId, (line) => ({
        ...line,
        ...(isBlank(line) && { date: "" }),
        ...(!line.amount && !line.allowance && line.currency === currency && { currency: "" }),
      }));
    for (const { file, line } of fresh) uploads.add(file, lineId ?? line.id);
  }

  function send(): void {
    if (leaving) return;
    command.run(
      async () => {
        if (intakes.some((intake) => isUploading(intake) && lines.some(({ id }) => id === intake.lineId)))
          throw new Problem("invalid", t("A receipt is still uploading. Try again in a moment."));
        // Empty lines leave the form too, so that each error is shown at the line that it is about.
        const sent = inUse.length > 0 ? inUse : lines.slice(0, 1);
        if (sent.length < lines.length) changeLines(draft, () => sent);
        const typed = { title: title.trim() || firstMerchant, lines: toLineInputs(sent, locale) };
        return draft.open().saver.submit((draftRevision) => submit({ ...typed, draftRevision }));
      },
      ({ id }) => leave(() => router.replace(`/requests/${id}`)),
    );
  }

  const busy = command.pending || leaving;
  const submitted = !busy && draft.submitted;
  return (
    <Form
      stickyFooter
      enterSubmits={false}
      // A notice says more than the refusal would.
      failure={
        draft.submitted || (draft.rival && command.failure?.code === "conflict") ? null : command.failure
      }
      onSubmit={send}
      footer={
        submitted ? (
          <div className="w-full">
            <SubmittedNotice {...submitted} />
          </div>
        ) : draft.rival ? (
          <div className="w-full">
            <RivalNotice draft={draft} />
          </div>
        ) : (
          <>
            <div className="min-w-0 flex-1 leading-tight">
              {previewed.preview && (
                <p className="font-semibold">
                  {previewed.obstacle ? t("So far") : t("Total")} <Total of={previewed.preview} />
                </p>
              )}
              <p role="status" className="text-[13px] text-soft">
                {describeSaving(draft)}
              </p>
            </div>
            <Button type="submit" variant="primary" busy={busy}>
              {confirm}
            </Button>
          </>
        )
      }
    >
      {children}
      <div className={clsx(!previewOf.requestId && "max-md:-order-1")}>
        <ReceiptDrop
          hint={t("Photos, PDFs, e-invoices or saved emails, up to 20 MB. Each becomes an expense.")}
          onFiles={receive}
        />
      </div>
      {refusals.length > 0 && (
        <Notice tone="bad">
          <p className="whitespace-pre-line">{refusals.join("\n")}</p>
        </Notice>
      )}
      <InputField
        name="title"
        label={t("Title")}
        value={title}
        onChange={({ target: { value } }) => draft.open().saver.change(() => ({ title: value }))}
        placeholder={firstMerchant || t("What was it for?")}
        autoComplete="off"
      />
      <CurrencyForAll draft={draft} onChosen={command.reset} />
      <LineList draft={draft} values={previewed.values} onFiles={receive} onReorder={command.reset} />
      {!submitted && <RoutePreview {...previewed} />}
    </Form>
  );
}
