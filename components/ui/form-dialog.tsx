"use client";

import type { ReactNode } from "react";
import { t } from "@/lib/language";
import type { Result } from "@/lib/platform/problem";
import { useCommand } from "../data/use-command";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Form } from "./form";

interface FormDialogProps<Value> {
  title: string;
  description?: ReactNode;
  /** The button, which says what it will do. */
  confirm: string;
  danger?: boolean;
  /** Keeps the buttons in view, for a form that is taller than the screen. */
  stickyFooter?: boolean;
  submit(values: Record<string, string>, data: FormData): Promise<Result<Value>>;
  /** While given, the button and its keys do this instead of submitting. */
  first?: { label: string; run(): void };
  /** Closes the dialog, unless given. */
  onDone?(value: Value): void;
  onClose(): void;
  children?: ReactNode;
}

/** A dialog around one command. It stays open, with what was typed, until the server has said yes. */
export function FormDialog<Value>(props: FormDialogProps<Value>): ReactNode {
  const { confirm, danger, stickyFooter, first, submit, onDone, children, ...dialog } = props;
  const command = useCommand();
  return (
    <Dialog {...dialog}>
      <Form
        stickyFooter={stickyFooter}
        failure={command.failure}
        onSubmit={(values, data) =>
          first ? first.run() : command.run(async () => submit(values, data), onDone ?? dialog.onClose)
        }
        footer={
          <>
            <Button onClick={dialog.onClose}>{t("Cancel")}</Button>
            <Button type="submit" variant={danger ? "danger" : "primary"} busy={command.pending}>
              {" "}
              {first?.label ?? confirm}
            </Button>
          </>
        }
      >
        {children}
      </Form>
    </Dialog>
  );
}
