"use client";

import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { useList } from "../data/api";
import { EmptyState } from "../ui/empty-state";
import { Link } from "../ui/link";
import { Page } from "../ui/page";
import { Rows } from "../ui/rows";
import { QuestionSummary } from "./question-summary";

export function QuestionsScreen(): ReactNode {
  return (
    <Page
      narrow
      title={t("Agents' questions")}
      description={t("An agent is a program that works for someone, and stops to ask before it acts.")}
    >
      <Rows
        list={useList("/interrupts")}
        label={t("Agents' questions")}
        empty={
          <EmptyState icon={Bot} title={t("No questions yet")}>
            {t("What agents ask you, and what your own agents ask, is kept here.")}
          </EmptyState>
        }
      >
        {(question) => (
          <li key={question.id}>
            <Link
              href={`/agents/${question.id}`}
              className="block px-4 py-3 -outline-offset-2 hover:bg-canvas"
            >
              <QuestionSummary question={question} withStatus />
            </Link>
          </li>
        )}
      </Rows>
    </Page>
  );
}
