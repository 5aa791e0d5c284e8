import { useEffect, useEffectEvent, useRef, useState } from "react";
import { v4 as uuid } from "uuid";
import { saveDraftAction } from "@/app/(dashboard)/requests/actions";
import type { DraftContent, DraftView } from "@/lib/drafts/schema";
import { t } from "@/lib/language/translate";
import { attempt } from "../../data/use-command";
import { isBlank } from "./draft-line";

const TYPING_PAUSE_MS = 800;
const RETRY_MS = 5000;

interface Autosave {
  /** What to tell the person, or null while there is nothing to save. */
  status: string | null;
  /** Runs a submission with no save before it still under way, and none after it if it succeeds. */
  finish<Outcome extends { ok: boolean }>(submit: (draftId: string) => Promise<Outcome>): Promise<Outcome>;
}

/** Saves a form as it is typed. If another tab changed the draft, this one goes on as a copy. */
export function useAutosave(
  opened: DraftView,
  content: DraftContent,
  onSaved: (id: string) => void,
): Autosave {
  const stored = useRef({ id: opened.id, revision: opened.revision, content, finished: false });
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const [last, setLast] = useState<{ content: DraftContent; failure?: string }>({ content });
  const neverSaved = stored.current.revision === 0;
  const empty = neverSaved && !content.title && content.lines.every(isBlank);
  const unsaved = !empty && (last.content !== content || last.failure !== undefined);

  async function store(): Promise<void> {
    const draft = stored.current;
    if (draft.finished || draft.content === content) return;
    const result = await attempt(() => saveDraftAction(draft.id, { revision: draft.revision, content }));
    if (!result.ok && result.failure.code === "conflict") {
      Object.assign(draft, { id: uuid(), revision: 0 });
      return store();
    }
    if (result.ok) {
      Object.assign(draft, { content, revision: result.value.revision });
      onSaved(draft.id);
    }
    setLast({ content, failure: result.ok ? undefined : result.failure.detail });
  }
  const save = useEffectEvent(() => {
    if (unsaved) queue.current = queue.current.then(store);
  });
  const warn = useEffectEvent((event: Event) => {
    save();
    if (unsaved && !stored.current.finished) event.preventDefault();
  });

  useEffect(() => {
    const timer = setTimeout(save, last.content === content ? RETRY_MS : TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [content, last]);
  useEffect(() => {
    const onUnload = (event: Event): void => warn(event);
    addEventListener("beforeunload", onUnload);
    return () => {
      removeEventListener("beforeunload", onUnload);
      save();
    };
  }, []);

  return {
    status: last.failure
      ? `${t("Draft not saved.")} ${last.failure}`
      : unsaved
        ? t("Saving…")
        : neverSaved
          ? null
          : t("Draft saved"),
    finish(submit) {
      const outcome = queue.current.then(() => submit(stored.current.id));
      queue.current = outcome.then(
        ({ ok }) => Object.assign(stored.current, { finished: ok }),
        () => undefined,
      );
      return outcome;
    },
  };
}
