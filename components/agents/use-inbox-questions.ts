import { useRef, useState } from "react";
import type { InterruptSummary } from "@/lib/agents/schema";
import { questionNumber } from "@/lib/agents/values/wording";
import { currentLocale } from "@/lib/language";
import type { List } from "../data/api";
import { useApi, useList } from "../data/api";
import { QUESTIONS_OF_TAB } from "./in-inbox";

const PAUSE_AFTER_REQUEST_MS = 800;

export interface InboxQuestions {
  list: List<InterruptSummary>;
  /** Those that match the inbox's filter, less those that the viewer has just answered. */
  shown: InterruptSummary[];
  noteAnswer(id: string): void;
  keysOff: boolean;
  /** Someone who approves requests in quick succession must not answer a question unseen, as that has no Undo. */
  pauseKeys(): void;
}

export function useInboxQuestions(
  tab: keyof typeof QUESTIONS_OF_TAB,
  { q, order }: { q: string; order: string },
): InboxQuestions {
  // Most people never have one, and would otherwise ask again after every decision.
  const enabled = useApi("/inbox/counts").data?.seesAgents ?? true;
  const list = useList("/interrupts", QUESTIONS_OF_TAB[tab], { enabled });
  const [answered, setAnswered] = useState<string[]>([]);
  const [keysOff, setKeysOff] = useState(false);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const words = q.toLowerCase().split(/\s+/);
  const isWanted = ({ id, number, title, agent, ownerName }: InterruptSummary): boolean =>
    !answered.includes(id) &&
    words.every((word) =>
      `${questionNumber(number)} ${title} ${agent} ${ownerName}`.toLowerCase().includes(word),
    );
  const all = list.items ?? [];
  const waiting = all.filter(isWanted);
  if (order === "newest") waiting.reverse();
  if (order === "person")
    waiting.sort((one, other) => one.ownerName.localeCompare(other.ownerName, currentLocale()));
  return {
    list,
    keysOff,
    shown: tab === "waiting" ? waiting : all,
    noteAnswer: (id) => setAnswered([...answered, id]),
    pauseKeys() {
      setKeysOff(true);
      clearTimeout(pause.current);
      pause.current = setTimeout(() => setKeysOff(false), PAUSE_AFTER_REQUEST_MS);
    },
  };
}
