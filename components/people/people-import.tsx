"use client";

import { type ReactNode, useState } from "react";
import { writeCsvHeader, writeCsvRows } from "@/lib/intake/tables/write-csv";
import { allOf, type Phrase, phrase, t } from "@/lib/language";
import type { PeopleField } from "@/lib/org/people/choose-people-columns";
import type { PeopleImported, PeoplePreview, RoleChange } from "@/lib/org/people/import-schema";
import { writeSampleSheet } from "@/lib/org/people/sample-sheet";
import { Changes } from "../audit/activity-entry";
import { useCompany } from "../data/api";
import { useCommand } from "../data/use-command";
import { listNames } from "../requests/status";
import { ColumnChoice, FileChoice, SkippedRows } from "../spreadsheets/import-parts";
import { useTableFile } from "../spreadsheets/use-table-file";
import { Badge } from "../ui/badge";
import { Button, ButtonLink, DownloadLink } from "../ui/button";
import { CopyBox } from "../ui/copy-box";
import { Form } from "../ui/form";
import { LongList } from "../ui/long-list";
import { BackLink, Page } from "../ui/page";
import { InvitationMail } from "./invitation-mail";
import { RoleChanges } from "./role-changes";

const COLUMNS: Record<PeopleField, Phrase> = {
  email: phrase("Email"),
  name: phrase("Full name"),
  firstName: phrase("First name"),
  lastName: phrase("Last name"),
  manager: phrase("Manager"),
  department: phrase("Department"),
  roles: phrase("Roles"),
};
const OPTIONAL = ["manager", "department", "roles"];

function Plan({ rows, unchanged }: PeoplePreview): ReactNode {
  const invited = rows.filter(({ isNew }) => isNew).length;
  return (
    <section aria-label={t("Preview")} className="grid grid-cols-1 gap-2">
      <h2 className="font-semibold">
        {t("{invited} to invite, {count} to change, {unchanged} as they are", {
          invited,
          count: rows.length - invited,
          unchanged,
        })}
      </h2>
      {rows.length > 0 && (
        <LongList items={rows} label={t("People")}>
          {({ email, name, isNew, changes }) => (
            <li key={email} className="px-4 py-2">
              <p>
                <span className="font-medium">{name}</span> <span className="text-soft">{email}</span>{" "}
                {isNew && <Badge tone="accent">{t("New")}</Badge>}
              </p>
              <Changes changes={changes} />
            </li>
          )}
        </LongList>
      )}
    </section>
  );
}

/** Folded while the guesses work. Once it has had to open, it does not close under the person's hand. */
function ColumnChoices({ needed, children }: { needed: boolean; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(needed);
  if (needed && !open) setOpen(true);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="py-1 font-medium">{t("Change how the file is read")}</summary>
      <div className="mt-3 grid grid-cols-1 gap-4 sm:grid-cols-3">{children}</div>
    </details>
  );
}

function asCsv(invitations: PeopleImported["invitations"]): string {
  const columns = ["Email", "Link"].map((header) => ({ header, kind: "text" as const }));
  const rows = invitations.map(({ email, link }) => [email, link]);
  return `data:text/csv,${encodeURIComponent(writeCsvHeader(columns) + writeCsvRows(columns, rows))}`;
}

function Outcome({ invitations, updated, skipped, unconfirmedRoles }: PeopleImported): ReactNode {
  const { sendsMail } = useCompany();
  return (
    <div className="grid grid-cols-1 gap-3">
      <h2 role="status" className="font-semibold">
        {t("Invited {count}, and changed {updated}", { count: invitations.length, updated })}
      </h2>
      {invitations.length > 0 && (
        <>
          {sendsMail && <InvitationMail emails={invitations.map(({ email }) => email)} />}
          <p className="text-soft">{t("A link works once, for a week, and is shown only now.")}</p>
          <LongList items={invitations} label={t("Invitations")}>
            {({ email, link }) => (
              <li
                key={email}
                className="grid grid-cols-1 items-center gap-x-4 gap-y-1 px-4 py-2 sm:grid-cols-[14rem_minmax(0,1fr)]"
              >
                <span className="truncate">{email}</span>{" "}
                <CopyBox label={t("Link for {email}", { email })} value={link} />
              </li>
            )}
          </LongList>
          <DownloadLink className="mr-auto" download="invitations.csv" href={asCsv(invitations)}>
            {t("Download all links")}
          </DownloadLink>
        </>
      )}
      {unconfirmedRoles.length > 0 && (
        <p className="text-soft">
          {t("The roles of {names} were left as they were.", {
            names: listNames(
              unconfirmedRoles.map(({ name, email }) => name ?? email),
              allOf,
            ),
          })}
        </p>
      )}
      <SkippedRows skipped={skipped} />
      <ButtonLink href="/people" variant="primary" className="ml-auto">
        {t("Done")}
      </ButtonLink>
    </div>
  );
}

export function PeopleImport(): ReactNode {
  const table = useTableFile("/people/import/preview");
  const command = useCommand();
  const [imported, setImported] = useState<PeopleImported | null>(null);
  const { preview } = table;
  const columns = table.options.columns ?? {};
  const [ticked, setTicked] = useState<RoleChange[]>([]);
  // Reading the file again makes new changes, which nobody has ticked.
  const confirmed = preview?.roleChanges.filter((change) => ticked.includes(change)) ?? [];
  const count = new Set([...(preview?.rows ?? []), ...confirmed].map(({ email }) => email)).size;
  const ready = count > 0 && !table.reading && !table.failure;
  const fields = (Object.keys(COLUMNS) as PeopleField[]).filter(
    (field) => !(columns.name && (field === "firstName" || field === "lastName")),
  );
  return (
    <Page
      narrow
      title={t("Import people")}
      description={t(
        "New emails are invited, and known ones are updated. A blank cell changes nothing, and nobody is removed.",
      )}
      back={<BackLink href="/people" label={t("People")} />}
      action={
        <DownloadLink download="people.csv" href={`data:text/csv,${encodeURIComponent(writeSampleSheet())}`}>
          {t("Sample file")}
        </DownloadLink>
      }
    >
      {imported ? (
        <Outcome {...imported} />
      ) : (
        <Form
          stickyFooter
          failure={table.failure ?? command.failure}
          onSubmit={() =>
            command.run(
              async () => ({
                ok: true,
                value: await table.send("/people/import", {
                  confirmedRoles: JSON.stringify(confirmed),
                }),
              }),
              setImported,
            )
          }
          footer={
            preview && (
              <Button type="submit" variant="primary" disabled={!ready} busy={command.pending}>
                {t("Import")} {ready && t("{count, plural, one {# person} other {# people}}", { count })}
              </Button>
            )
          }
        >
          <FileChoice
            {...table}
            hint={t(
              "CSV or XLSX with a name and an email address, and optionally a manager, department and roles.",
            )}
          />
          {preview && (
            <>
              <ColumnChoices needed={preview.questions.length > 0 || preview.skipped.length > 0}>
                {fields.map((field) => (
                  <ColumnChoice
                    key={field}
                    field={field}
                    label={t("{name} column", { name: COLUMNS[field] })}
                    headers={preview.headers}
                    value={columns[field]}
                    none={OPTIONAL.includes(field) ? t("Leave out") : undefined}
                    onChange={(header) =>
                      table.correct({
                        columns: {
                          ...columns,
                          [field]: header || (OPTIONAL.includes(field) ? null : undefined),
                        },
                      })
                    }
                  />
                ))}
              </ColumnChoices>{" "}
              {preview.questions.length === 0 && <Plan {...preview} />}
              <RoleChanges changes={preview.roleChanges} confirmed={confirmed} onChange={setTicked} />
              <SkippedRows skipped={preview.skipped} />
            </>
          )}
        </Form>
      )}
    </Page>
  );
}
