"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { t } from "@/lib/language";
import { apiQuery, useApi } from "../data/api";
import { describeOutcome } from "../requests/outcome";
import { Badge } from "../ui/badge";
import { BackLink, Page, Section } from "../ui/page";
import { Pending } from "../ui/rows";
import { Amount, Moment } from "../ui/values";
import { CheckpointDetail } from "./checkpoint-detail";
import { describeNode } from "./describe-node";
import { GraphPicture } from "./graph-picture";

export function WorkflowScreen({ id }: { id: string }): ReactNode {
  const { data: workflow, error } = useApi("/requests/{id}/workflow", { id });
  const { data: request, error: requestError } = useApi("/requests/{id}", { id });
  const [chosenId, setChosenId] = useState<string>();
  const chosen = workflow?.checkpoints.find((checkpoint) =>
    chosenId ? checkpoint.id === chosenId : checkpoint.current,
  );
  // A long workflow comes without its lines.
  const contents = useQuery({
    ...apiQuery("/requests/{id}/checkpoint", { id, checkpointId: chosen?.id ?? "" }),
    enabled: chosen !== undefined && !chosen.lines,
  });
  if (!workflow || !chosen || !request) return <Pending error={error ?? requestError} />;
  const shown = { ...chosen, ...contents.data };
  return (
    <Page
      title={t("Workflow")}
      description={t(
        "The coloured line is the path that this request took. Grey lines are the other ways it could go.",
      )}
      back={<BackLink href={`/requests/${id}`} label={`#${workflow.number} ${workflow.title}`} />}
    >
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <div className="rounded-xl border bg-canvas p-2 sm:p-4 lg:sticky lg:top-6">
          <GraphPicture
            picture={workflow.picture}
            path={shown.path}
            label={(node) => describeNode(node, shown, request)}
          />
        </div>
        <div className="grid grid-cols-1 gap-6">
          <CheckpointDetail checkpoint={shown} error={contents.error} />
          <details onToggle={({ currentTarget }) => currentTarget.open || setChosenId(undefined)}>
            <summary className="py-1 font-medium">{t("Technical details")}</summary>
            <div className="mt-3 grid grid-cols-1 gap-4">
              <Section
                title={t("Checkpoints")}
                description={t(
                  "A checkpoint is saved at each pause, and at the end. Choose one to see the request as it was then.",
                )}
              >
                <ol className="panel divide-y overflow-hidden">
                  {workflow.checkpoints.map((checkpoint) => (
                    <li key={checkpoint.id}>
                      <button
                        type="button"
                        aria-pressed={checkpoint === chosen}
                        onClick={() => setChosenId(checkpoint.id)}
                        className={clsx(
                          "flex w-full items-center gap-3 px-4 py-2.5 text-left -outline-offset-2",
                          checkpoint === chosen ? "bg-accent-wash" : "hover:bg-canvas",
                        )}
                      >
                        <span className="mr-auto">
                          <span className="block font-medium">
                            {checkpoint.outcome
                              ? describeOutcome(checkpoint.outcome)
                              : t("Paused at {node}", { node: checkpoint.path.at(-1) ?? "" })}
                          </span>
                          <span className="text-[13px] text-soft">
                            <Moment at={checkpoint.at} withTime />
                          </span>
                        </span>
                        {checkpoint.undone && <Badge tone="warn">{t("Undone")}</Badge>}
                        {checkpoint.current && <Badge tone="good">{t("Now")}</Badge>}
                        <Amount money={checkpoint.total} />
                      </button>
                    </li>
                  ))}
                </ol>
              </Section>
              <p className="break-words font-mono text-soft text-xs">{shown.path.join(" → ")}</p>
              {shown.state !== undefined && (
                <Section title={t("Raw state")}>
                  <pre className="whitespace-pre-wrap break-all rounded-xl border bg-canvas p-3 text-xs">
                    {JSON.stringify(shown.state, null, 2)}
                  </pre>
                </Section>
              )}
            </div>
          </details>
        </div>
      </div>
    </Page>
  );
}
