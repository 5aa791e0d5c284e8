import type { ReactNode } from "react";
import type { CardView } from "@/lib/expenses/queries/inbox-schema";
import { t } from "@/lib/language";
import type { List } from "../data/api";
import { Input, LabelledOptions, Select } from "../ui/field";
import { Pending, ShowMore } from "../ui/rows";
import { GroupHeading } from "../ui/side-list";
import { type Arranged, ORDERS, type Order } from "./use-arranged";

// A list this short is taken in at a glance.
const FEWEST_TO_ARRANGE = 6;

function Arrange({ order, q, arrange }: Arranged): ReactNode {
  return (
    <div className="flex gap-2 border-b px-4 py-2">
      <Input
        type="search"
        aria-label={t("Filter the inbox")}
        placeholder={t("Filter")}
        className="min-w-0 flex-1"
        value={q}
        onChange={({ target }) => arrange({ q: target.value })}
      />
      <Select
        aria-label={t("Order")}
        className="w-fit"
        value={order}
        onChange={({ target }) => arrange({ order: target.value as Order })}
      >
        <LabelledOptions entries={Object.entries(ORDERS)} />
      </Select>
    </div>
  );
}

interface GroupProps {
  title: string;
  cards: CardView[];
  action?: ReactNode;
  row(card: CardView): ReactNode;
}

function Group({ title, cards, action, row }: GroupProps): ReactNode {
  if (cards.length === 0) return null;
  return (
    <>
      <GroupHeading title={title} count={cards.length}>
        {action}
      </GroupHeading>
      <ul aria-label={title}>{cards.map(row)}</ul>
    </>
  );
}

interface WaitingGroupsProps {
  list: List<CardView>;
  arranged: Arranged;
  empty: ReactNode;
  approveFine: ReactNode;
  /** Agents' questions, which stand between the two groups of requests. */
  questions: { group: ReactNode; total: number; matching: number };
  row(card: CardView): ReactNode;
}

export function WaitingGroups({
  list,
  arranged,
  empty,
  approveFine,
  questions,
  row,
}: WaitingGroupsProps): ReactNode {
  const { needALook, lookFine, q } = arranged;
  const { items, error } = list;
  if (!items) return <Pending error={error} />;
  const total = items.length + questions.total;
  if (total === 0)
    return (
      <>
        {questions.group}
        {empty}
      </>
    );
  return (
    <section aria-label={t("Waiting requests")}>
      {(total >= FEWEST_TO_ARRANGE || q) && <Arrange {...arranged} />}
      <Group title={t("Needs a look")} cards={needALook} row={row} />
      {questions.group}
      <Group title={t("Looks fine")} cards={lookFine} row={row} action={approveFine} />
      {q && needALook.length + lookFine.length + questions.matching === 0 && (
        <p className="px-4 py-3 text-soft">{t("No waiting request matches that.")}</p>
      )}
      <ShowMore list={list} />
    </section>
  );
}
