import { v4 as uuid } from "uuid";
import { isBlank } from "@/lib/expenses/drafts/draft-line";
import type { DraftLine } from "@/lib/expenses/drafts/schema";
import { forgetFile, type KeptFile, keepFile, listKeptFiles } from "../../data/kept-drafts";
import { toFailure } from "../../data/to-failure";
import { isFinal, uploadReceipt } from "../../receipts/upload-receipt";
import type { DraftSaver } from "./draft-saver";

/** A file on its way into a line. */
export interface Intake {
  key: string;
  lineId: string;
  name: string;
  stage: "sending" | "waiting" | "reading" | "read" | "unread";
  /** From 0 to 1. */
  sent: number;
  receiptId?: string;
}

export interface UploadsState {
  intakes: Intake[];
  /** What was wrong with the files that were last chosen. */
  refusals: string[];
}

const RETRY_MS = 5000;

export const isUploading = ({ stage }: Intake): boolean => stage === "sending" || stage === "waiting";

export const isBeingRead = (intake: Intake): boolean => isUploading(intake) || intake.stage === "reading";

/** Lines of a saved draft that was left before its receipts had been read. */
function leftUnread(lines: DraftLine[]): Intake[] {
  return lines.flatMap(({ id, amount, currency, allowance, receiptIds: [receiptId] }) =>
    receiptId && !(amount && currency) && !allowance
      ? { key: id, lineId: id, name: "", stage: "reading" as const, sent: 1, receiptId }
      : [],
  );
}

/** Keeps two tabs from uploading one file. Browsers have these locks only under HTTPS and on localhost. */
function inOneTab(key: string, work: () => Promise<void>): Promise<unknown> {
  return navigator.locks?.request(`upload ${key}`, work) ?? work();
}

/** Uploads a draft's receipts. The browser keeps each file, and tries again, until it is on its line or is refused. */
export class DraftUploads {
  state: UploadsState;

  constructor(
    private readonly email: string,
    private readonly saver: DraftSaver,
    private readonly onChange: () => void,
  ) {
    this.state = { intakes: leftUnread(saver.state.content.lines), refusals: [] };
    const sendIfStillKept = async (kept: KeptFile): Promise<void> => {
      if ((await listKeptFiles(email, saver.id)).some(({ key }) => key === kept.key)) await this.send(kept);
    };
    void listKeptFiles(email, saver.id).then((files) =>
      Promise.all(files.map((kept) => inOneTab(kept.key, () => sendIfStillKept(kept)))),
    );
  }

  add(file: File, lineId: string): void {
    const kept = { key: uuid(), lineId, file };
    this.saver.keepEvenIfEmpty();
    void keepFile(this.email, this.saver.id, kept);
    const sending = this.send(kept);
    void inOneTab(kept.key, () => sending);
  }

  update(key: string, change: Partial<Intake>): void {
    this.set({
      intakes: this.state.intakes.map((intake) => (intake.key === key ? { ...intake, ...change } : intake)),
    });
  }

  set(change: Partial<UploadsState>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }

  private async send({ key, lineId, file }: KeptFile): Promise<void> {
    const { saver } = this;
    const isWanted = (): boolean =>
      !saver.state.submitted && saver.state.content.lines.some(({ id }) => id === lineId);
    this.set({
      intakes: [...this.state.intakes, { key, lineId, name: file.name, stage: "sending", sent: 0 }],
    });
    let receiptId: string | undefined;
    while (!receiptId && isWanted()) {
      try {
        receiptId = (await uploadReceipt(file, (sent) => this.update(key, { sent, stage: "sending" }))).id;
      } catch (error) {
        const failure = toFailure(error);
        if (isFinal(failure)) {
          this.refuse(key, lineId, `${file.name}: ${failure.detail}`);
          break;
        }
        this.update(key, { stage: "waiting" });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    if (receiptId && isWanted()) {
      const attach = (line: DraftLine): DraftLine => ({
        ...line,
        receiptIds: [...line.receiptIds, receiptId],
      });
      saver.change(({ lines }) => ({
        lines: lines.map((line) => (line.id === lineId ? attach(line) : line)),
      }));
      this.update(key, { stage: "reading", receiptId });
    } else this.set({ intakes: this.state.intakes.filter((intake) => intake.key !== key) });
    await forgetFile(this.email, saver.id, key);
  }

  /** A line that was made for this file alone goes with it. */
  private refuse(key: string, lineId: string, reason: string): void {
    this.set({ refusals: [...this.state.refusals, reason] });
    if (this.state.intakes.some((other) => other.lineId === lineId && other.key !== key)) return;
    this.saver.change(({ lines }) => ({
      lines: lines.length > 1 ? lines.filter((line) => line.id !== lineId || !isBlank(line)) : lines,
    }));
  }
}
