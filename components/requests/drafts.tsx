import { Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { discardDraftAction } from "@/app/(dashboard)/requests/actions";
import type { DraftSummary } from "@/lib/drafts/schema";
import { t } from "@/lib/language/translate";
import { useList } from "../data/api";
import { IconButton } from "../ui/button";
import { FormDialog } from "../ui/form-dialog";
import { Section } from "../ui/page";
import { Rows } from "../ui/rows";
import { Moment } from "../ui/values";

const nameOf = ({ title }: DraftSummary): string => title || t("Untitled");

export function Drafts(): ReactNode {
  const list = useList<DraftSummary>("/drafts");
  const [removing, setRemoving] = useState<DraftSummary | null>(null);
  if (!list.items?.length) return null;
  return (
    <Section title={t("Drafts")}>
      <Rows list={list} label={t("Drafts")} empty={null}>
        {(draft) => (
          <li key={draft.id} className="flex items-center pr-2 hover:bg-canvas">
            <Link
              href={`/requests/new?draft=${draft.id}`}
              prefetch={false}
              className="flex min-w-0 flex-1 justify-between gap-4 px-4 py-3 -outline-offset-2"
            >
              <span className="truncate font-medium">{nameOf(draft)}</span>
              <span className="shrink-0 text-soft">
                {t("{count, plural, one {# line} other {# lines}}", { count: draft.lines })} ·{" "}
                <Moment at={draft.updatedAt} />
              </span>
            </Link>
            <IconButton
              icon={Trash2}
              label={t("Delete the draft {name}", { name: nameOf(draft) })}
              onClick={() => setRemoving(draft)}
            />
          </li>
        )}
      </Rows>
      {removing && (
        <FormDialog
          danger
          title={t("Delete “{name}”", { name: nameOf(removing) })}
          description={t("Lines that came from a statement stay under Card lines.")}
          confirm={t("Delete")}
          submit={() => discardDraftAction(removing.id)}
          onClose={() => setRemoving(null)}
        />
      )}
    </Section>
  );
}
