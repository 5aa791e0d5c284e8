"use client";

import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { BackLink } from "../ui/page";
import { QuestionPanel } from "./question-panel";

export function QuestionScreen({ id }: { id: string }): ReactNode {
  return (
    <div className="mx-auto max-w-3xl px-4 py-5 md:px-8 md:py-8">
      <BackLink href="/agents" label={t("Agents' questions")} />
      <QuestionPanel id={id} heading="h1" />
    </div>
  );
}
