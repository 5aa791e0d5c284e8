import { useRef, useState } from "react";
import type { Uploads } from "@/app/api/v1/_operations";
import type { Failure } from "@/lib/platform/problem";
import { toFailure } from "../data/to-failure";
import { upload } from "../data/upload";

interface Reading {
  options: object;
  questions: { option: string; message: string }[];
}

export interface TableFile<Preview extends Reading> {
  file: File | null;
  preview: Preview | null;
  /** What the person chose, over what was guessed. */
  options: Preview["options"];
  reading: boolean;
  /** Why the file was refused, or each open question at its option. */
  failure: Failure | null;
  choose(file: File): void;
  correct(change: Preview["options"]): void;
  /** Sends the file again, to be read exactly as it is shown. */
  send<Name extends keyof Uploads>(path: Name, fields?: Record<string, string>): Promise<Uploads[Name]>;
}

/** A spreadsheet that is being imported: it is read again after each correction. */
export function useTableFile<Path extends "/statements/summary" | "/people/import/preview">(
  previewPath: Path,
): TableFile<Uploads[Path]> {
  type Preview = Uploads[Path];
  const [given, setGiven] = useState<{ file: File; options: Preview["options"] } | null>(null);
  const [outcome, setOutcome] = useState<{
    of: typeof given;
    preview: Preview | null;
    failure: Failure | null;
  } | null>(null);
  const latest = useRef(given);
  const send = <Name extends keyof Uploads>(
    path: Name,
    what: NonNullable<typeof given>,
    fields = {},
  ): Promise<Uploads[Name]> =>
    upload(path, { ...fields, file: what.file, options: JSON.stringify(what.options) });

  async function read(next: NonNullable<typeof given>, kept: Preview | null): Promise<void> {
    latest.current = next;
    setGiven(next);
    const result = await send(previewPath, next).then(
      (preview) => {
        const errors = Object.fromEntries(preview.questions.map(({ option, message }) => [option, message]));
        const [first] = preview.questions;
        return {
          preview,
          failure: first ? { code: "invalid" as const, detail: first.message, errors } : null,
        };
      },
      (error: unknown) => ({ preview: kept, failure: toFailure(error) }),
    );
    if (latest.current === next) setOutcome({ of: next, ...result });
  }

  const current = outcome?.of?.file === given?.file ? outcome : null;
  const preview = current?.preview ?? null;
  const reading = given !== null && current?.of !== given;
  return {
    file: given?.file ?? null,
    preview,
    reading,
    options: (reading
      ? { ...preview?.options, ...given.options }
      : { ...given?.options, ...preview?.options }) as Preview["options"],
    failure: current?.failure ?? null,
    choose: (file) => void read({ file, options: {} }, null),
    correct: (change) =>
      void (given && read({ ...given, options: { ...given.options, ...change } }, preview)),
    send: (path, fields) =>
      given ? send(path, given, fields) : Promise.reject(new Error("No file is chosen.")),
  };
}
