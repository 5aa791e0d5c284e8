"use client";

import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { t } from "@/lib/language";
import type { BatchExportsView } from "@/lib/ledger/exports/schema";
import { isFinance } from "@/lib/org/company/permissions";
import { apiQuery, useMe } from "../data/api";
import { toFailure } from "../data/to-failure";
import { Button, DownloadLink } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { ExportLinks } from "../ui/export-links";
import { Notice } from "../ui/notice";
import { SYSTEM_NAMES } from "./export-setting-names";
import { ExportSettingsDialog } from "./export-settings-dialog";

const ROW = "flex flex-wrap items-center justify-between gap-2 py-3";

type BatchProps = { number: number };

function SystemFiles({
  number,
  format,
  parts,
  refusal,
}: BatchProps & BatchExportsView["formats"][number]): ReactNode {
  const system = SYSTEM_NAMES[format];
  const href = `/api/v1/journal/batches/${number}/file.csv?format=${format}`;
  return (
    <li className={ROW}>
      <h3 className="font-medium">{system}</h3>
      {refusal && (
        <div className="w-full">
          <Notice tone="warn">{refusal}</Notice>
        </div>
      )}
      {parts === 1 && (
        <DownloadLink href={href} aria-label={t("Download for {system}", { system })}>
          {t("Download")}
        </DownloadLink>
      )}
      {parts > 1 && (
        <>
          <p className="text-[13px] text-soft">
            {t("{parts, number} files. Import each one once.", { parts })}
          </p>
          <div className="flex max-h-40 w-full flex-wrap gap-2 overflow-y-auto p-1">
            {Array.from({ length: parts }, (_, index) => index + 1).map((part) => (
              <DownloadLink
                key={part}
                href={`${href}&part=${part}`}
                aria-label={t("Part {part} for {system}", { part, system })}
              >
                {t("Part {part}", { part })}
              </DownloadLink>
            ))}
          </div>
        </>
      )}
    </li>
  );
}

function Files({ number }: BatchProps): ReactNode {
  // Settings change the answer, so none is kept from an earlier opening.
  const { data, error } = useQuery({
    ...apiQuery("/journal/batches/{id}/exports", { id: number }),
    gcTime: 0,
  });
  return (
    <>
      <ul className="divide-y">
        <li className={ROW}>
          <h3 className="font-medium">{t("Spreadsheet")}</h3>
          <ExportLinks
            path={`/journal/batches/${number}/file`}
            of={t("closed period {number}", { number })}
          />
        </li>
        {data?.formats.map((files) => (
          <SystemFiles key={files.format} number={number} {...files} />
        ))}
      </ul>
      {error && <Notice tone="bad">{toFailure(error).detail}</Notice>}
      {!data && !error && (
        <p role="status" className="py-3 text-soft">
          {t("Checking the files for Xero, QuickBooks and DATEV…")}
        </p>
      )}
    </>
  );
}

/** A button that offers a closed batch in every format. */
export function BatchExports({ number }: BatchProps): ReactNode {
  const [open, setOpen] = useState<"files" | "settings" | null>(null);
  const keepsBooks = isFinance(useMe());
  const title = t("Export closed period {number}", { number });
  return (
    <>
      <Button icon={Download} aria-label={title} onClick={() => setOpen("files")}>
        {t("Export")}
      </Button>
      {open === "files" && (
        <Dialog title={title} onClose={() => setOpen(null)}>
          <Files number={number} />
          {keepsBooks && (
            <div className="mt-2 flex justify-end">
              <Button onClick={() => setOpen("settings")}>{t("Export settings")}</Button>
            </div>
          )}
        </Dialog>
      )}
      {open === "settings" && <ExportSettingsDialog onClose={() => setOpen("files")} />}
    </>
  );
}
