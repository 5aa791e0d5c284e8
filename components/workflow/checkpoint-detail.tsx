import { Circle, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { CheckpointView } from "@/lib/expenses/queries/get-workflow";
import { t } from "@/lib/language";
import { LinesTable } from "../requests/lines-table";
import { Section } from "../ui/page";
import { Pending } from "../ui/rows";

export function CheckpointDetail({
  checkpoint,
  error,
}: {
  checkpoint: CheckpointView;
  error: Error | null;
}): ReactNode {
  const { title, lines, total, steps, current } = checkpoint;
  return (
    <Section title={current ? t("The request now") : t("The request at this checkpoint")} description={title}>
      <div className="grid grid-cols-1 gap-4">
        {lines ? <LinesTable lines={lines} total={total} /> : <Pending error={error} />}
        <ol className="grid gap-1.5 empty:hidden">
          {steps.map(({ label, complete, signedBy }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step is known by its place
            <li key={index} className="flex items-center gap-2">
              {complete ? (
                <CircleCheck className="size-4 shrink-0 text-good" />
              ) : (
                <Circle className="size-4 shrink-0 text-soft" />
              )}
              <p className="first-letter:uppercase">
                {label}{" "}
                <span className="text-soft">
                  ·{" "}
                  {signedBy.length > 0
                    ? t("approved by {signedBy}", { signedBy: signedBy.join(", ") })
                    : t("has not approved")}
                </span>
              </p>
            </li>
          ))}
        </ol>
      </div>
    </Section>
  );
}
