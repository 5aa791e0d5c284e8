"use client";

import { type ReactNode, useState } from "react";
import type { PeopleField } from "@/lib/people/choose-people-columns";
import type { PeopleImported, PeoplePreview } from "@/lib/people/import-schema";
import { Changes } from "../audit/activity-entry";
import { useCompany } from "../data/api";
import { useCommand } from "../data/use-command";
import { ColumnChoice, FileChoice, SkippedRows } from "../spreadsheets/import-parts";
import { useTableFile } from "../spreadsheets/use-table-file";
import { Badge } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import { CopyBox } from "../ui/copy-box";
import { Form } from "../ui/form";
import { LongList } from "../ui/long-list";
import { BackLink, Page } from "../ui/page";
import { counted } from "../ui/values";

const COLUMNS: Record<PeopleField, string> = {
  email: "E-mail",
  name: "Name",
  firstName: "First name",
  lastName: "Last name",
  manager: "Manager",
  department: "Department",
  roles: "Roles",
};
const OPTIONAL = ["manager", "department", "roles"];

function Plan({ rows, unchanged }: PeoplePreview): ReactNode {
  const invited = rows.filter(({ isNew }) => isNew).length;
  return (
    <section aria-label="Preview" className="grid grid-cols-1 gap-2">
      <h2 className="font-semibold">
        {invited} to invite, {rows.length - invited} to change, {unchanged} as they are
      </h2>
      {rows.length > 0 && (
        <LongList items={rows} label="People">
          {({ email, name, isNew, changes }) => (
            <li key={email} className="px-4 py-2">
              <p>
                <span className="font-medium">{name}</span> <span className="text-soft">{email}</span>{" "}
                {isNew && <Badge tone="accent">New</Badge>}
              </p>
              <Changes changes={changes} />
            </li>
          )}
        </LongList>
      )}
    </section>
  );
}

function Outcome({ invitations, updated, skipped }: PeopleImported): ReactNode {
  const { sendsMail } = useCompany();
  return (
    <div className="grid grid-cols-1 gap-3">
      <h2 role="status" className="font-semibold">
        Invited {invitations.length}, and changed {updated}
      </h2>
      {invitations.length > 0 && (
        <>
          <p className="text-soft">
            {sendsMail && "Each person has been mailed their link. "}A link works once, for a week, and is
            shown only now.
          </p>
          <LongList items={invitations} label="Invitations">
            {({ email, link }) => (
              <li
                key={email}
                className="grid items-center gap-x-4 gap-y-1 px-4 py-2 sm:grid-cols-[14rem_minmax(0,1fr)]"
              >
                <span className="truncate">{email}</span> <CopyBox label={`Link for ${email}`} value={link} />
              </li>
            )}
          </LongList>
        </>
      )}
      <SkippedRows skipped={skipped} />
      <ButtonLink href="/people" variant="primary" className="ml-auto">
        Done
      </ButtonLink>
    </div>
  );
}

export function PeopleImport(): ReactNode {
  const table = useTableFile<PeoplePreview>("/people/import/preview");
  const command = useCommand();
  const [imported, setImported] = useState<PeopleImported | null>(null);
  const { preview } = table;
  const columns = table.options.columns ?? {};
  const ready = preview !== null && preview.rows.length > 0 && !table.reading && !table.failure;
  const fields = (Object.keys(COLUMNS) as PeopleField[]).filter(
    (field) => !(columns.name && field.endsWith("Name")),
  );
  return (
    <Page
      narrow
      title="Import people"
      description="New addresses are invited, and known ones are updated. A blank cell changes nothing, and nobody is removed."
      back={<BackLink href="/people" label="People" />}
    >
      {imported ? (
        <Outcome {...imported} />
      ) : (
        <Form
          stickyFooter
          failure={table.failure ?? command.failure}
          onSubmit={() =>
            command.run(
              async () => ({ ok: true, value: await table.send<PeopleImported>("/people/import") }),
              setImported,
            )
          }
          footer={
            preview && (
              <Button type="submit" variant="primary" disabled={!ready} busy={command.pending}>
                Import {ready && counted(preview.rows.length, "person", "people")}
              </Button>
            )
          }
        >
          <FileChoice
            {...table}
            hint="CSV or XLSX with a name and an e-mail address, and optionally a manager, department and roles."
          />
          {preview && (
            <>
              <div className="grid gap-4 sm:grid-cols-3">
                {fields.map((field) => (
                  <ColumnChoice
                    key={field}
                    field={field}
                    label={`${COLUMNS[field]} column`}
                    headers={preview.headers}
                    value={columns[field]}
                    none={OPTIONAL.includes(field) ? "Leave out" : undefined}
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
              </div>
              {preview.questions.length === 0 && <Plan {...preview} />}
              <SkippedRows skipped={preview.skipped} />
            </>
          )}
        </Form>
      )}
    </Page>
  );
}
