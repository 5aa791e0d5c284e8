import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState, useTransition } from "react";
import type { Result } from "@/lib/platform/problem";
import type { RequestView } from "@/lib/requests/view-schema";
import { useCurrency } from "../../data/api";
import { useCommand } from "../../data/use-command";
import { useLocale } from "../../shell/locale";
import { Button } from "../../ui/button";
import { Field, Input } from "../../ui/field";
import { Form } from "../../ui/form";
import { blankLine, type DraftLine, toLineInputs } from "./draft";
import { LineFields } from "./line-fields";
import { type PreviewOf, RoutePreview } from "./route-preview";

interface RequestFormProps {
  initial: { title: string; lines: DraftLine[] };
  previewOf: PreviewOf;
  confirm: string;
  submit(content: { title?: string; comment?: string; lines: unknown[] }): Promise<Result<RequestView>>;
  /** Fields above the title. */
  children: ReactNode;
}

/** The title and lines of a request, new or sent back. It opens the request once the server has it. */
export function RequestForm({ initial, previewOf, confirm, submit, children }: RequestFormProps): ReactNode {
  const command = useCommand(previewOf.requestId ?? "new");
  const router = useRouter();
  const locale = useLocale();
  const currency = useCurrency();
  const [lines, setLines] = useState(initial.lines);
  const [leaving, leave] = useTransition();

  const send = ({ title, comment }: Record<string, string>): void => {
    if (leaving) return;
    command.run(
      async () => submit({ title, comment, lines: toLineInputs(lines, locale, currency) }),
      ({ id }) => leave(() => router.replace(`/requests/${id}`)),
    );
  };
  const remove = (index: number): void => {
    // Errors are kept by position, and would now point at the wrong lines.
    command.reset();
    setLines(lines.toSpliced(index, 1));
  };

  return (
    <Form
      failure={command.failure}
      onSubmit={send}
      footer={
        <Button type="submit" variant="primary" busy={command.pending || leaving} className="max-sm:w-full">
          {confirm}
        </Button>
      }
    >
      {children}
      <Field name="title" label="Title">
        <Input defaultValue={initial.title} placeholder="What was it for?" autoComplete="off" />
      </Field>
      {lines.map((line, index) => (
        <LineFields
          key={line.id}
          line={line}
          index={index}
          onChange={(changed) => setLines((current) => current.with(index, changed))}
          onRemove={lines.length > 1 ? () => remove(index) : undefined}
        />
      ))}
      <Button
        variant="quiet"
        icon={Plus}
        className="-mt-2 w-fit"
        onClick={() => setLines([...lines, blankLine(lines.at(-1)?.date ?? "")])}
      >
        Add a line
      </Button>
      <RoutePreview lines={lines} of={previewOf} />
    </Form>
  );
}
