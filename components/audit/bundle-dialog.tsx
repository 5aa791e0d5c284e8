"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { t } from "@/lib/language";
import { useApi, useToday } from "../data/api";
import { toFailure } from "../data/to-failure";
import { Button, DownloadLink } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Field, Input } from "../ui/field";
import { Notice } from "../ui/notice";
import { rich } from "../ui/rich";

/** A link cannot show the server's refusal, so it is offered only for a period that the server takes. */
function faultIn(from: string, to: string): string | null {
  if (![from, to].every((day) => /^(199\d|2[01]\d\d)-/.test(day)))
    return t("Enter both days, between the years 1990 and 2199.");
  return from > to ? t("The period cannot end before it starts.") : null;
}

export function BundleDialog({ onClose }: { onClose(): void }): ReactNode {
  const [to, setTo] = useState(useToday());
  const [from, setFrom] = useState(`${to.slice(0, 4)}-01-01`);
  const key = useApi("/audit/key");
  const fault = faultIn(from, to);
  return (
    <Dialog
      title={t("Audit bundle")}
      description={t(
        "A signed ZIP file with the whole history and the receipts of every request that was active in the period.",
      )}
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-4">
        <div className="grid grid-cols-2 gap-3">
          <Field name="from" label={t("First day")}>
            <Input type="date" value={from} onChange={({ target }) => setFrom(target.value)} />
          </Field>
          <Field name="to" label={t("Last day")}>
            <Input type="date" value={to} onChange={({ target }) => setTo(target.value)} />
          </Field>
        </div>
        <section aria-label={t("Key fingerprint")} className="grid grid-cols-1 gap-1.5 text-[13px]">
          <h3 className="font-medium">{t("Key fingerprint")}</h3>
          {key.error ? (
            <Notice tone="bad">{toFailure(key.error).detail}</Notice>
          ) : (
            <p className="min-h-14 select-all break-all rounded-lg border bg-canvas px-2.5 py-2 font-mono">
              {key.data?.fingerprint ?? t("Loading…")}
            </p>
          )}
          <p className="text-soft">
            {rich("Keep it apart from the bundle. To check a bundle with no server, run {code}.", {
              code: <code>countersign verify FILE --key FINGERPRINT</code>,
            })}
          </p>
        </section>
        {fault && <Notice tone="bad">{fault}</Notice>}
        <div className="flex justify-end">
          {fault ? (
            <Button variant="primary" icon={Download} disabled>
              {t("Download")}
            </Button>
          ) : (
            <DownloadLink variant="primary" href={`/api/v1/audit/bundle?from=${from}&to=${to}`}>
              {t("Download")}
            </DownloadLink>
          )}
        </div>
      </div>
    </Dialog>
  );
}
