import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui/button";

export interface ClauseProps<Value> {
  value: Value;
  /** Where the server reports this clause's errors. */
  path: string;
  /** The word that joins it to the sentence, such as "When" or "then". */
  lead: string;
  onChange(value: Value): void;
  onRemove(): void;
}

/** One line of a rule's sentence. */
export function Clause({
  lead,
  removal,
  onRemove,
  children,
}: {
  lead: string;
  removal: string;
  onRemove(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex items-start gap-2">
      <span className="w-10 shrink-0 pt-2 font-medium text-soft">{lead}</span>
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-2">{children}</div>
      <IconButton icon={X} label={removal} onClick={onRemove} />
    </div>
  );
}
