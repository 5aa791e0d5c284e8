import clsx from "clsx";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import type { List } from "../data/api";
import { toFailure } from "../data/to-failure";
import { Button } from "./button";
import { Notice } from "./notice";

/** What stands in for something that is not there yet, or could not be read. */
export function Pending({ error }: { error: Error | null }): ReactNode {
  return (
    <div className="grid gap-3 p-4">
      {error ? (
        <div data-failure={toFailure(error).code}>
          <Notice tone="bad">{toFailure(error).detail}</Notice>
        </div>
      ) : (
        <div role="status" aria-label={t("Loading")} className="grid animate-pulse gap-3">
          <div className="h-4 w-2/5 rounded bg-raised" />
          <div className="h-4 w-4/5 rounded bg-raised" />
          <div className="h-4 w-3/5 rounded bg-raised" />
        </div>
      )}
    </div>
  );
}

/** Loads a list's next page, if it has one. */
export function ShowMore({ list, ruled }: { list: List<unknown>; ruled?: boolean }): ReactNode {
  if (!list.loadMore) return null;
  return (
    <div className={clsx("p-2 text-center", ruled && "border-t")}>
      <Button variant="quiet" busy={list.loadingMore} onClick={list.loadMore}>
        {t("Show more")}
      </Button>
    </div>
  );
}

interface RowsProps<Item> {
  list: List<Item>;
  label: string;
  /** Shown when there are no rows. A string becomes one quiet line. */
  empty?: ReactNode;
  /** Leaves out the frame and the rules between rows. */
  bare?: boolean;
  children(item: Item): ReactNode;
}

/** A paged list, with its loading, failed and empty states. */
export function Rows<Item>({ list, label, empty, bare, children }: RowsProps<Item>): ReactNode {
  const { items, error } = list;
  return (
    <div className={clsx(!bare && "panel overflow-hidden")}>
      {!items && <Pending error={error} />}
      {items?.length === 0 &&
        (typeof empty === "string" ? <p className="px-4 py-3 text-soft">{empty}</p> : empty)}
      {items && items.length > 0 && (
        <ul aria-label={label} className={clsx(!bare && "divide-y")}>
          {items.map(children)}
        </ul>
      )}
      <ShowMore list={list} ruled={!bare} />
    </div>
  );
}
